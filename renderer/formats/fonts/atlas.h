#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "renderer/pixels/image.h"
#include "renderer/text/font.h"

namespace frameproof {

struct AtlasOptions {
  Size cell;
  // The character in the first cell.
  char32_t first = ' ';
  // The background of an opaque atlas. By default, the colour that fills the space's cell.
  std::optional<Color> key;
};

// Reads a grid of glyphs, left to right and then down. A blank cell is a missing glyph, unless
// its character is a space.
absl::StatusOr<Font> ReadAtlas(const Image& image, const AtlasOptions& options);

// The cells of a grid, or an error if the picture doesn't divide into them.
absl::StatusOr<Size> CountCells(Size picture, Size cell);

}  // namespace frameproof
