#pragma once

#include <optional>
#include <span>
#include <vector>

#include "renderer/pixels/image.h"

namespace frameproof {

// WCAG 2's contrast ratio, from 1 to 21.
double Contrast(Color a, Color b);

// One glyph on a frame.
struct GlyphInk {
  // The top left corner of each pixel of its font, on screen or not. Each is `scale` pixels a side.
  std::span<const Point> blocks;
  Coord scale = 1;
  // It belongs to the world, so the edge of the screen may cut it.
  bool scrolls = false;
};

enum class Illegible : uint8_t { kHidden, kLowContrast, kBusyGround };

// Applies the three rules of `legible`, which docs/claims.md states. It keeps working memory.
class GlyphJudge {
 public:
  explicit GlyphJudge(double min_contrast) : min_contrast_(min_contrast) {}

  // `text` is the ink of the glyph's whole text, and `unseen` is where ink doesn't show. Both are
  // the size of the frame. Returns the first rule that the glyph breaks.
  std::optional<Illegible> Judge(const GlyphInk& glyph, const Image& frame, const Bitmap& text,
                                 const Bitmap& unseen);

 private:
  double min_contrast_;
  // Around the glyph: its rim, and the part of that which has the ink's own colour.
  Bitmap rim_;
  Bitmap alike_;
};

}  // namespace frameproof
