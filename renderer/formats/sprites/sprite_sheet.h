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

// A named animation.
struct SpriteTag {
  // One loop; or, if it doesn't loop, all that it plays before it stays on the last.
  std::vector<int> frames;
  bool loops = true;
  // Why it can't be played. If it can, it has frames.
  absl::Status problem;
};

struct SpriteSheet {
  // The limit on frames, and on the entries of all the tags' lists together.
  static constexpr int64_t kMaxFrames = int64_t{1} << 20;

  Surface<Color> pixels;
  // Never empty.
  std::vector<SpriteFrame> frames;
  std::map<std::string, SpriteTag> tags;
};

// The cells of an image, in reading order.
absl::StatusOr<std::vector<SpriteFrame>> CutGrid(Size image, Size cell);

// Reads a packer's JSON or atlas with its pictures, or a picture cut into cells in reading order.
// Their size is `cell`, or if that is {}, the W and H in a name like NAME-table-W-H.png, or else
// the whole picture. `image`, unless empty, takes the place of the picture that the file names.
// Errors name the file.
absl::StatusOr<SpriteSheet> LoadSpriteSheet(const std::string& name, Size cell,
                                            const std::string& image, const FileReader& read);

// The picture that the file `referrer` calls `path`, as one of `pages`; or else `image`.
absl::StatusOr<Surface<Color>> LoadPage(const std::string& referrer, const std::string& path,
                                        int64_t pages, const std::string& image,
                                        const FileReader& read);

}  // namespace frameproof
