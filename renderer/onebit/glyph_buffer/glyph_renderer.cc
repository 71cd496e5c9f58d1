#include "renderer/onebit/glyph_buffer/glyph_renderer.h"

namespace frameproof {

void GlyphRenderer::Render(const GlyphBuffer& buffer, Bitmap& frame, Point at,
                           PhaseListener on_phase) {
  frame.Paint(frame.bounds(), kSetBits);
  on_phase(Phase::kGround);
  canvas_.Attach(frame, *shades_, nullptr);
  painter_.Draw(buffer, resources_, at, canvas_, on_phase);
}

}  // namespace frameproof
