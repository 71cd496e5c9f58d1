#pragma once

#include <span>
#include <vector>

#include "absl/strings/string_view.h"
#include "renderer/pixels/kernels.h"
#include "renderer/text/glyph_choice.h"

namespace frameproof {

enum class Alignment : uint8_t { kStart, kCenter, kEnd };

struct LayoutOptions {
  // The box to align in. A side of 0 is as long as the text.
  Size box;
  Alignment horizontal = Alignment::kStart;
  Alignment vertical = Alignment::kStart;
  // Breaks lines to the box's width: at spaces, or else within a word.
  bool wrap = false;
  // In spaces.
  Coord tab_size = 3;
  Coord extra_tracking = 0;
  Coord extra_line_height = 0;
};

// A glyph that has pixels, with its top left relative to the box's.
struct PlacedGlyph {
  const Font* font;
  const Glyph* glyph;
  int32_t x;
  int32_t y;
  // Its character's place in the text, counting from 0.
  int32_t ordinal;
  char32_t character;

  Rect bounds() const { return {x, y, glyph->width, glyph->height}; }
};

// Where a text's glyphs go. Measuring and drawing both read it, so they can't disagree. It borrows
// the fonts, and keeps its storage from one text to the next.
class TextLayout {
 public:
  // Requires at most limits::kTextBytes of text.
  void Set(absl::string_view text, FontStack fonts, const LayoutOptions& options);

  std::span<const PlacedGlyph> glyphs() const { return glyphs_; }
  // The widest line by the number of lines, where alignment put it.
  const Rect& bounds() const { return bounds_; }
  // Around every glyph's bitmap.
  const Rect& extent() const { return extent_; }
  Coord line_count() const { return std::ssize(lines_); }
  std::span<const char32_t> missing() const { return missing_; }

 private:
  struct Line {
    size_t first;
    size_t end;
    Coord width;
  };

  void ApplySpacing(FontStack fonts, const LayoutOptions& options);
  void FindKerning(FontStack fonts);
  Line BreakLine(size_t first, Coord max_width, size_t& next) const;
  // Writes the line's glyphs from `out` on, and returns their end.
  PlacedGlyph* Place(const Line& line, Point pen, Coord baseline, PlacedGlyph* out);

  std::vector<ChosenGlyph> chosen_;
  // Between each character and the one before it. Empty if no font has kerning.
  std::vector<int32_t> kerning_;
  std::vector<Line> lines_;
  std::vector<PlacedGlyph> glyphs_;
  std::vector<char32_t> missing_;
  Rect bounds_;
  Rect extent_;
};

}  // namespace frameproof
