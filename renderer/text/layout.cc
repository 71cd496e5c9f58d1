#include "renderer/text/layout.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "renderer/base/limits.h"

namespace frameproof {
namespace {

Coord Indent(Alignment alignment, Coord room, Coord length) {
  return alignment == Alignment::kStart ? 0
         : alignment == Alignment::kEnd ? room - length
                                        : FloorDiv(room - length, 2);
}

bool IsBreak(char32_t character) { return character == ' ' || character == '\t'; }

// A picture may hold colours where the glyph has no ink.
bool HasPixels(const Font& font, const Glyph& glyph) {
  return glyph.inked || (font.picture && glyph.width > 0 && glyph.height > 0);
}

}  // namespace

void TextLayout::Set(absl::string_view text, FontStack fonts, const LayoutOptions& options) {
  ChooseGlyphs(text, fonts, chosen_, missing_);
  if (options.extra_tracking != 0 || absl::StrContains(text, '\t')) ApplySpacing(fonts, options);
  FindKerning(fonts);

  lines_.clear();
  Coord widest = 0;
  const Coord max_width =
      options.wrap && options.box.width > 0 ? options.box.width : kEverywhere.width;
  for (size_t next = 0; next <= chosen_.size();) {
    lines_.push_back(BreakLine(next, max_width, next));
    widest = std::max(widest, lines_.back().width);
  }

  const Coord line_step = fonts[0]->line_height + options.extra_line_height;
  const Coord height = fonts[0]->line_height + line_step * (line_count() - 1);
  const Size box{options.box.width > 0 ? options.box.width : widest,
                 options.box.height > 0 ? options.box.height : height};
  bounds_ = {Indent(options.horizontal, box.width, widest),
             Indent(options.vertical, box.height, height), widest, height};

  glyphs_.resize(chosen_.size());
  PlacedGlyph* end = glyphs_.data();
  extent_ = {};
  Coord y = bounds_.y;
  for (const Line& line : lines_) {
    const Point pen{Indent(options.horizontal, box.width, line.width), y};
    end = Place(line, pen, fonts[0]->baseline, end);
    y += line_step;
  }
  glyphs_.resize(end - glyphs_.data());
}

void TextLayout::ApplySpacing(FontStack fonts, const LayoutOptions& options) {
  const Coord tab = options.tab_size * (SpaceAdvance(*fonts[0]) + options.extra_tracking);
  const Coord extra = options.extra_tracking;
  for (ChosenGlyph& choice : chosen_) {
    choice.advance = static_cast<int32_t>(choice.character == '\t' ? tab : choice.advance + extra);
  }
}

void TextLayout::FindKerning(FontStack fonts) {
  kerning_.clear();
  if (std::ranges::none_of(fonts, &Font::kerning_count)) return;
  kerning_.resize(chosen_.size());
  for (size_t i = 1; i < chosen_.size(); ++i) {
    if (chosen_[i].font != chosen_[i - 1].font) continue;
    kerning_[i] = static_cast<int32_t>(
        chosen_[i].font->Kerning(chosen_[i - 1].character, chosen_[i].character));
  }
}

// Sets `next` to the start of the following line, which is past the end after the last one.
TextLayout::Line TextLayout::BreakLine(size_t first, Coord max_width, size_t& next) const {
  Coord pen = 0;
  size_t i = first;
  if (max_width == kEverywhere.width && kerning_.empty()) {
    for (; i < chosen_.size() && chosen_[i].character != '\n'; ++i) pen += chosen_[i].advance;
    next = i + 1;
    return {first, i, pen};
  }
  Line at_space{first, first, 0};
  size_t after_space = first;
  for (; i < chosen_.size() && chosen_[i].character != '\n'; ++i) {
    const Coord step = chosen_[i].advance + (kerning_.empty() || i == first ? 0 : kerning_[i]);
    if (IsBreak(chosen_[i].character)) {
      if (after_space != i) at_space = {first, i, pen};
      after_space = i + 1;
    } else if (pen + step > max_width && i > first && step > 0) {
      // A mark takes no room, so it never leaves its letter, even one that is too wide.
      const bool has_word = at_space.end > first;
      next = has_word ? after_space : i;
      return has_word ? at_space : Line{first, i, pen};
    }
    pen += step;
  }
  next = i + 1;
  // Spaces at a line's end may hang past the width.
  return pen > max_width && after_space == i ? at_space : Line{first, i, pen};
}

PlacedGlyph* TextLayout::Place(const Line& line, Point pen, Coord baseline, PlacedGlyph* out) {
  // Glyphs further out than this can't be stored, and no camera reaches them.
  constexpr Rect kReach = Rect{}.Grown(2 * limits::kCoordinate - 4 * Font::kMaxGlyphSide);
  Coord left = kReach.right();
  Coord top = kReach.bottom();
  Coord right = kReach.x;
  Coord bottom = kReach.y;
  for (size_t i = line.first; i < line.end; ++i) {
    const ChosenGlyph& choice = chosen_[i];
    if (!kerning_.empty() && i > line.first) pen.x += kerning_[i];
    const Glyph* glyph = choice.glyph;
    if (glyph != nullptr && HasPixels(*choice.font, *glyph) && kReach.Contains(pen)) {
      const Point at = pen + Point{glyph->left, glyph->top + baseline - choice.font->baseline};
      *out++ = {choice.font,
                glyph,
                static_cast<int32_t>(at.x),
                static_cast<int32_t>(at.y),
                static_cast<int32_t>(i),
                choice.character};
      left = std::min(left, at.x);
      top = std::min(top, at.y);
      right = std::max(right, at.x + glyph->width);
      bottom = std::max(bottom, at.y + glyph->height);
    }
    pen.x += choice.advance;
  }
  if (left < right && top < bottom)
    extent_ = Union(extent_, Rect::Between(left, top, right, bottom));
  return out;
}

}  // namespace frameproof
