#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/base/limits.h"
#include "renderer/pixels/geometry.h"

namespace frameproof {

inline constexpr absl::string_view kPngSignature = "\x89PNG\r\n\x1A\n";
inline constexpr absl::string_view kGitLfsPointerStart = "version https://git-lfs.";

enum PngColorType : uint8_t {
  kPngGrey = 0,
  kPngRgb = 2,
  kPngIndexed = 3,
  kPngGreyAlpha = 4,
  kPngRgba = 6,
};

// The parts of a PNG file that decide its pixels. It borrows the file.
struct PngChunks {
  Size size;
  int depth = 0;
  int color_type = 0;
  bool interlaced = false;
  bool animated = false;
  bool is_followed_by_another = false;
  absl::string_view palette;
  absl::string_view transparency;
  std::vector<absl::string_view> data;
};

// Checks the header, the limits, the order of the chunks and every checksum. Inflates nothing.
absl::StatusOr<PngChunks> ReadPngChunks(absl::string_view file,
                                        Coord longest_side = limits::kImageSide);

void AppendPngChunk(absl::string_view type, absl::string_view content, std::string& file);

}  // namespace frameproof
