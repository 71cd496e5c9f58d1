#pragma once

#include <span>
#include <vector>

#include "absl/strings/string_view.h"
#include "renderer/text/font.h"

namespace frameproof {

// A font, then its fallbacks. Never empty.
using FontStack = std::span<const Font* const>;

// One character, with the glyph that stands for it.
struct ChosenGlyph {
  const Font* font;
  // Null for a gap, a tab or a new line.
  const Glyph* glyph;
  char32_t character;
  // With the font's tracking.
  int32_t advance;
};

// Decodes `text` and picks a glyph for each character. "\r\n" becomes '\n'. A character that no
// font has becomes '?', or a gap, and is listed in `missing`, in order and once.
void ChooseGlyphs(absl::string_view text, FontStack fonts, std::vector<ChosenGlyph>& chosen,
                  std::vector<char32_t>& missing);

// The advance of a space, for fonts that have none too.
Coord SpaceAdvance(const Font& font);

}  // namespace frameproof
