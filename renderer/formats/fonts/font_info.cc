#include "renderer/formats/fonts/font_info.h"

#include <algorithm>

namespace frameproof {

FontInfo InfoOf(const Font& font) {
  FontInfo info{.format = font.format,
                .line_height = font.line_height,
                .baseline = font.baseline,
                .tracking = font.tracking,
                .cells = std::ssize(font.glyphs()),
                .inked_cells = std::ranges::count_if(font.glyphs(), &Glyph::inked),
                .kerning_pairs = static_cast<int64_t>(font.kerning_count()),
                .inked_space = font.HasInkedSpace()};
  for (const char32_t character : font.Characters()) {
    const Coord advance = font.Find(character)->advance;
    if (info.characters++ == 0) info.min_advance = info.max_advance = advance;
    info.min_advance = std::min(info.min_advance, advance);
    info.max_advance = std::max(info.max_advance, advance);
    if (!info.coverage.empty() && info.coverage.back().last + 1 == character) {
      info.coverage.back().last = character;
    } else {
      info.coverage.push_back({character, character});
    }
  }
  return info;
}

}  // namespace frameproof
