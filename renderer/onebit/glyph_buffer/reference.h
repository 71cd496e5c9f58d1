#pragma once

#include "renderer/onebit/glyph_buffer/glyph_buffer.h"
#include "renderer/onebit/shades.h"

// What drawing a glyph buffer in one bit means, a pixel at a time. It uses no kernel and no atlas.
namespace frameproof::reference {

// As GlyphBufferPainter::Draw.
void Draw(const GlyphBuffer& buffer, const GlyphResources& resources, const Shades& shades,
          Point at, const Rect& clip, Bitmap& frame);

// As GlyphRenderer::Render.
void Render(const GlyphBuffer& buffer, const GlyphResources& resources, const Shades& shades,
            Bitmap& frame, Point at = {});

}  // namespace frameproof::reference
