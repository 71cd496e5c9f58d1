#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "renderer/pixels/image.h"
#include "renderer/text/font.h"

namespace frameproof {

inline constexpr absl::string_view kAtlasFormat = "grid atlas";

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

// A grid 16 cells wide of the characters from `first` to `last`, in white on clear. A character
// that the font lacks keeps its cell, blank. Cells are CellOf(font).
absl::StatusOr<Image> WriteAtlas(const Font& font, char32_t first, char32_t last);

// The cells of a grid. A strip left over on one side, such as for credits, sets `warning`; on both
// sides it is an error, since the cell is probably wrong.
absl::StatusOr<Size> CountCells(Size picture, Size cell, std::string& warning);

}  // namespace frameproof
