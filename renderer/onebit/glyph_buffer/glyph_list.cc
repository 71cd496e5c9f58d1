#include "renderer/onebit/glyph_buffer/glyph_list.h"

namespace frameproof {
namespace {

// Calls visit(key, corner, zoom) for each cell that starts a glyph.
template <typename Visit>
void ForEachGlyph(const GlyphBuffer& buffer, const CellFont& font, Visit visit) {
  const auto walk = [&](const GlyphBuffer& walked, Point at, Coord zoom, const Rect& window) {
    for (Coord y = 0; y < walked.grid().height; ++y) {
      for (Coord x = 0; x < walked.grid().width; ++x) {
        const CellKey key = walked.row(y).keys[x];
        if (key == ' ' || (key & kSecondHalf) != 0) continue;
        const Rect box =
            Rect::Of(walked.PixelsOf({x, y, 1, 1}).origin(),
                     {CellFont::kWidth + ((key & kFirstHalf) != 0 ? walked.cell_size().width : 0),
                      font.height()});
        const Rect shown = box.Scaled(zoom) + at;
        if (Overlap(shown, window)) visit(key, shown.origin(), zoom);
      }
    }
  };
  if (const std::optional<Backdrop>& backdrop = buffer.backdrop()) {
    walk(*backdrop->scene, backdrop->at, backdrop->zoom, backdrop->window);
  }
  walk(buffer, {}, 1, kEverywhere);
}

}  // namespace

Rect Extent(const GlyphBuffer& buffer, const CellFont& font) {
  const Rect last = buffer.PixelsOf({buffer.grid().width - 1, buffer.grid().height - 1, 1, 1});
  return Union(buffer.bounds(), Rect::Of(last.origin(), font.Box(last.size()))).Grown(1);
}

void ListGlyphs(const GlyphBuffer& buffer, const CellFont& font, Point at,
                std::vector<ShownGlyph>& out) {
  ForEachGlyph(buffer, font, [&](CellKey key, Point corner, Coord zoom) {
    if (font.Start(key) == CellFont::kBlank) return;
    const char32_t character = font.Has(key) ? CharacterOf(key) : U'?';
    const Glyph* glyph = font.font().Find(character);
    out.push_back({&font.font(), glyph, character,
                   at + corner + Point{glyph->left * zoom, glyph->top * zoom}, zoom});
  });
}

void ListMissingCharacters(const GlyphBuffer& buffer, const CellFont& font,
                           std::vector<char32_t>& out) {
  const auto first = std::ssize(out);
  ForEachGlyph(buffer, font, [&](CellKey key, Point /*corner*/, Coord /*zoom*/) {
    if (!font.Has(key)) out.push_back(CharacterOf(key));
  });
  std::sort(out.begin() + first, out.end());
  out.erase(std::unique(out.begin() + first, out.end()), out.end());
}

}  // namespace frameproof
