#include "renderer/onebit/glyph_buffer/glyph_buffer_painter.h"

#include <typeinfo>

namespace frameproof {

void GlyphBufferPainter::Draw(const GlyphBuffer& buffer, const GlyphResources& resources, Point at,
                              Canvas& canvas, PhaseListener on_phase) {
  // OneBitCanvas is final, so this is dynamic_cast without the search.
  auto* one_bit =
      typeid(canvas) == typeid(OneBitCanvas) ? static_cast<OneBitCanvas*>(&canvas) : nullptr;
  if (const std::optional<Backdrop>& backdrop = buffer.backdrop()) {
    const Rect clip = canvas.clip();
    canvas.set_clip(Intersection(clip, backdrop->window + at));
    DrawPass(
        {*backdrop->scene, buffer, resources, at + backdrop->at, backdrop->zoom, canvas, one_bit},
        IgnorePhase);
    canvas.set_clip(clip);
  }
  on_phase(Phase::kBackdrop);
  DrawPass({buffer, buffer, resources, at, 1, canvas, one_bit}, on_phase);
}

void GlyphBufferPainter::DrawPass(const GlyphPass& pass, PhaseListener on_phase) {
  cells_.DrawBackgrounds(pass);
  on_phase(Phase::kBackgrounds);
  items_.DrawLayer(pass, ItemLayer::kUnder);
  on_phase(Phase::kUnder);
  cells_.DrawEdges(pass);
  on_phase(Phase::kEdges);
  cells_.DrawGlyphs(pass);
  on_phase(Phase::kGlyphs);
  items_.DrawLayer(pass, ItemLayer::kOver);
  on_phase(Phase::kOver);
  ItemPainter::DrawFlips(pass);
  on_phase(Phase::kInvert);
}

}  // namespace frameproof
