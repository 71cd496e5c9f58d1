#pragma once

#include "renderer/onebit/glyph_buffer/glyph_buffer.h"
#include "renderer/onebit/one_bit_canvas.h"

namespace frameproof {

// One buffer on its way to a canvas: the outer one, or the scene of its backdrop.
struct GlyphPass {
  const GlyphBuffer& buffer;
  // The buffer whose painted pictures are used.
  const GlyphBuffer& outer;
  const GlyphResources& resources;
  Point at;
  Coord zoom;
  Canvas& canvas;
  // The same canvas, or null in colour.
  OneBitCanvas* one_bit;

  Rect OnScreen(const Rect& pixels) const { return pixels.Scaled(zoom) + at; }

  // The paint for a colour on this canvas. It never inverts, even if the colour's shade does.
  Paint Mix(Color color, Use use) const {
    if (one_bit == nullptr) return {.color = color | kBlack};
    return {.brush = Brush::Of(one_bit->shades().Of(color, use).pattern)};
  }
};

}  // namespace frameproof
