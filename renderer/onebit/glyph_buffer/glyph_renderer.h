#pragma once

#include <span>

#include "renderer/onebit/glyph_buffer/dirty_tiles.h"
#include "renderer/onebit/glyph_buffer/glyph_buffer_painter.h"

namespace frameproof {

// Makes whole one-bit frames that show one glyph buffer on white. Only the first RenderChanged for
// a frame's size allocates. Each thread needs its own.
class GlyphRenderer {
 public:
  // Borrows the font, the images and the shades.
  GlyphRenderer(const GlyphResources& resources, const Shades& shades)
      : resources_(resources), shades_(&shades) {}

  // Draws all eight phases on `frame`, which keeps its size, with the buffer's top left at `at`.
  void Render(const GlyphBuffer& buffer, Bitmap& frame, Point at = {},
              PhaseListener on_phase = IgnorePhase);

  // The same result, if `frame` holds `before` at the same place. Returns the areas that it redrew,
  // borrowed until the next call.
  std::span<const Rect> RenderChanged(const GlyphBuffer& before, const GlyphBuffer& after,
                                      Bitmap& frame, Point at = {});

 private:
  void RenderArea(const GlyphBuffer& buffer, Bitmap& frame, Point at, const Rect& area,
                  PhaseListener on_phase);

  GlyphResources resources_;
  const Shades* shades_;
  OneBitCanvas canvas_;
  GlyphBufferPainter painter_;
  DirtyTiles dirty_;
};

}  // namespace frameproof
