#pragma once

#include <optional>
#include <vector>

#include "renderer/pixels/canvas.h"
#include "renderer/text/layout.h"

namespace frameproof {

// Glyphs bob up and down along a sine that moves with the tick.
struct Wave {
  Coord amplitude = 0;
  // In characters, and in ticks.
  Coord length = 8;
  Coord period = 32;

  Coord Offset(Coord ordinal, int64_t tick) const;
};

// Effects are measured in the font's pixels, so they grow with the scale.
struct TextStyle {
  Paint ink;
  std::optional<Paint> shadow;
  std::optional<Paint> outline;
  std::optional<Paint> background;
  // Around the text, for the background.
  Coord padding = 0;
  Coord scale = 1;
  Wave wave;
  // Draws glyphs from their font's picture, with `tint`, in place of `ink`. A font that has
  // no picture is still drawn in `ink`.
  bool own_colors = false;
  Color tint = kWhite;
  const IndexTable* tinted_indices = nullptr;
};

// A laid-out text, with its top left at `at`.
struct PlacedText {
  const TextLayout& layout;
  const TextStyle& style;
  Point at;
  // The box that it was aligned in, in pixels. A side of 0 is as long as the text.
  Size box;
  int64_t tick = 0;

  // The box, or else the text's bounds.
  Rect Frame() const;
  // The text's bounds with room for its effects.
  Rect Bounds() const;
  // The layout's bounds, grown to hold all ink; and the same with effects and background.
  Rect Taken() const;
  Rect TakenWithEffects() const;
  // Holds every pixel that drawing may write.
  Rect Extent() const;
  // Where one glyph's bitmap lands.
  Rect GlyphArea(const PlacedGlyph& glyph) const;
};

// Draws text. It keeps scratch space, so each thread needs its own.
class TextPainter {
 public:
  // In order: background, shadow, outline, the one-bit edge, glyphs.
  void Draw(const PlacedText& text, Canvas& canvas);

 private:
  Rect Rasterize(const PlacedText& text, const Rect& visible, bool skip_pictures);
  void DrawOwnColors(const PlacedText& text, Canvas& canvas);

  std::vector<BitStrip> strips_;
  Bitmap coverage_;
  Bitmap outlined_;
  Bitmap scaled_;
  Bitmap edge_;
  Bitmap scratch_;
};

}  // namespace frameproof
