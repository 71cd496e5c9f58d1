#pragma once

#include <vector>

#include "renderer/onebit/glyph_buffer/glyph_buffer.h"

// What a glyph buffer would draw, found without drawing it. A backdrop's glyphs count if they
// reach into its window.
namespace frameproof {

// Around every pixel that drawing at (0, 0) may write. Edges spill one pixel, and glyphs may be
// larger than their cells.
Rect Extent(const GlyphBuffer& buffer, const CellFont& font);

// Appends the glyphs, spaces aside, in the order drawn when the top left is at `at`.
void ListGlyphs(const GlyphBuffer& buffer, const CellFont& font, Point at,
                std::vector<ShownGlyph>& out);

// Appends the characters that are drawn as '?' or not at all, in order and once each.
void ListMissingCharacters(const GlyphBuffer& buffer, const CellFont& font,
                           std::vector<char32_t>& out);

}  // namespace frameproof
