#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "renderer/base/file_reader.h"
#include "renderer/formats/maps/budget.h"
#include "renderer/formats/maps/document.h"
#include "renderer/pixels/sprite.h"

namespace frameproof::tiled {

// A region of a sheet.
struct Picture {
  std::shared_ptr<Sheet> sheet;
  Rect source;
  Opacity opacity = Opacity::kTranslucent;
};

// Which of a picture's columns, or rows, each one of a new picture shows.
using Samples = std::vector<int32_t>;

// A map's sheets. Each is made once, and counts towards the limit on pixels.
class Pictures {
 public:
  // Borrows `read`.
  explicit Pictures(const FileReader& read) : read_(read) {}

  // All of an `image` element's file. `referrer` is the file that the element is in.
  absl::StatusOr<Picture> Load(const std::string& referrer, Node image);

  // With `transpose`, `columns` choose among the rows of `picture`, and `rows` among its columns.
  absl::StatusOr<Picture> Resample(const Picture& picture, bool transpose, const Samples& columns,
                                   const Samples& rows);

  // Multiplies the colours by those of `tint`, whose alpha is ignored.
  absl::StatusOr<Picture> Tint(const Picture& picture, Color tint);

  int64_t pixels() const { return pixels_.spent(); }

 private:
  const FileReader& read_;
  Budget pixels_{"pixels", limits::kScenePixels};
  std::map<std::pair<std::string, std::optional<Color>>, Picture> loaded_;
  std::map<std::tuple<const Color*, bool, Samples, Samples>, Picture> resampled_;
  std::map<std::tuple<const Color*, Coord, Coord, Color>, Picture> tinted_;
};

}  // namespace frameproof::tiled
