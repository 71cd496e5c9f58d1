#pragma once

#include "absl/status/status.h"
#include "renderer/text/font.h"

// One cell that holds any glyph of a font, for formats whose glyphs all share a size.
namespace frameproof {

// The line's height by the widest advance, grown to hold all ink. Its position is from the pen, so
// it is negative if some ink lies left of the pen or above the line.
Rect CellAroundPen(const Font& font);

inline Size CellOf(const Font& font) { return CellAroundPen(font).size(); }

// An error if a glyph of that size couldn't be read back.
absl::Status CheckCell(Size cell);

// Calls visit(Point) with each inked pixel of the glyph, as drawn from `pen`.
template <typename Visit>
void ForEachInkPixel(const Font& font, const Glyph& glyph, Point pen, Visit visit) {
  for (Coord y = 0; y < glyph.height; ++y) {
    for (Coord x = 0; x < glyph.width; ++x) {
      if (font.InkAt(glyph, {x, y})) visit(pen + Point{glyph.left + x, glyph.top + y});
    }
  }
}

}  // namespace frameproof
