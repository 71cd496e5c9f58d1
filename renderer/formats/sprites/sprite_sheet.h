#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "renderer/base/file_reader.h"
#include "renderer/pixels/color.h"
#include "renderer/pixels/surface.h"

namespace frameproof {

struct SpriteFrame {
  friend bool operator==(const SpriteFrame&, const SpriteFrame&) = default;

  // Inside the sheet's pixels.
  Rect source;
  // Where `source` lies in the frame as it was before trimming, and that frame's size.
  Point offset;
  Size size;
  // 0 if the format has no durations.
  int64_t milliseconds = 0;
};

struct SpriteSheet {
  // The limit on frames, and on the entries of all the tags' lists together.
  static constexpr int64_t kMaxFrames = int64_t{1} << 20;

  Surface<Color> pixels;
  // Never empty.
  std::vector<SpriteFrame> frames;
  // The frames of one loop of each named animation. No list is empty.
  std::map<std::string, std::vector<int>> tags;
};

// The cells of an image, in reading order.
absl::StatusOr<std::vector<SpriteFrame>> CutGrid(Size image, Size cell);

// Reads Aseprite's JSON with its PNG, or a PNG cut into cells in reading order. Their size is
// `cell`, or if that is {}, the W and H in a name like NAME-table-W-H.png, or else the whole image.
// Errors name the file.
absl::StatusOr<SpriteSheet> LoadSpriteSheet(const std::string& name, Size cell,
                                            const FileReader& read);

}  // namespace frameproof
