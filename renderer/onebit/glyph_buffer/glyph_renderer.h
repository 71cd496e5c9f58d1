#pragma once

#include "renderer/onebit/glyph_buffer/glyph_buffer_painter.h"

namespace frameproof {

// For tests and benchmarks: draws one glyph buffer on white with the real painter, without a scene.
// It allocates only when constructed. Each thread needs its own.
class GlyphRenderer {
 public:
  // Borrows the font, the images and the shades.
  GlyphRenderer(const GlyphResources& resources, const Shades& shades)
      : resources_(resources), shades_(&shades) {}

  // Draws all eight phases on `frame`, which keeps its size, with the buffer's top left at `at`.
  void Render(const GlyphBuffer& buffer, Bitmap& frame, Point at = {},
              PhaseListener on_phase = IgnorePhase);

 private:
  GlyphResources resources_;
  const Shades* shades_;
  OneBitCanvas canvas_;
  GlyphBufferPainter painter_;
};

}  // namespace frameproof
