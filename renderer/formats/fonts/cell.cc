#include "renderer/formats/fonts/cell.h"

#include "renderer/base/limits.h"

namespace frameproof {

Rect CellAroundPen(const Font& font) {
  Rect cell{0, 0, 1, std::max<Coord>(1, font.line_height)};
  for (const Glyph& glyph : font.glyphs()) {
    cell = Union(cell, {0, 0, glyph.advance + font.tracking, 1});
    cell = Union(cell, font.InkBounds(glyph) + Point{glyph.left, glyph.top});
  }
  return cell;
}

absl::Status CheckCell(Size cell) {
  RETURN_IF_ERROR(CheckRange("the width of the font's cell", cell.width, 1, Font::kMaxGlyphSide));
  return CheckRange("the height of the font's cell", cell.height, 1, Font::kMaxGlyphSide);
}

}  // namespace frameproof
