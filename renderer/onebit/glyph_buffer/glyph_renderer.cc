#include "renderer/onebit/glyph_buffer/glyph_renderer.h"

namespace frameproof {

void GlyphRenderer::Render(const GlyphBuffer& buffer, Bitmap& frame, Point at,
                           PhaseListener on_phase) {
  RenderArea(buffer, frame, at, frame.bounds(), on_phase);
}

std::span<const Rect> GlyphRenderer::RenderChanged(const GlyphBuffer& before,
                                                   const GlyphBuffer& after, Bitmap& frame,
                                                   Point at) {
  const std::span<const Rect> areas =
      dirty_.Find(before, after, *resources_.font, at, frame.size());
  for (const Rect& area : areas) RenderArea(after, frame, at, area, IgnorePhase);
  return areas;
}

void GlyphRenderer::RenderArea(const GlyphBuffer& buffer, Bitmap& frame, Point at, const Rect& area,
                               PhaseListener on_phase) {
  frame.Paint(area, kSetBits);
  on_phase(Phase::kGround);
  canvas_.Attach(frame, *shades_, nullptr);
  canvas_.set_clip(area);
  painter_.Draw(buffer, resources_, at, canvas_, on_phase);
}

}  // namespace frameproof
