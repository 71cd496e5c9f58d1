#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "renderer/pixels/image.h"
#include "renderer/text/font.h"

// A bitmap that the NES shows without writing to its pattern memory: the bitmap's bytes are tile
// numbers, and each row of tiles is scrolled in for one scanline.
namespace frameproof {

inline constexpr Size kNesStripSize{256, 24};

// 768 bytes: pixel (x, y) is bit x % 8 of byte 32 * y + x / 8, and is set for white. Refuses any
// other size, and any colour but opaque black and white.
absl::StatusOr<std::string> WriteNesStrip(const Image& image);

// 4,096 bytes of CHR. Every row of tile n shows the bits of n, lowest on the left, in colour 1.
std::string NesTileTable();

// For the code points 32 to 127.
struct NesFont {
  // Eight rows each, with the leftmost pixel in the lowest bit.
  std::string glyphs;
  // One byte each: the advance, with tracking.
  std::string widths;
};

// A character that the font lacks gets what text would draw for it: a capital, "?" or a gap.
// Refuses ink outside the 8x8 pixels at the pen.
absl::StatusOr<NesFont> WriteNesFont(const Font& font);

}  // namespace frameproof
