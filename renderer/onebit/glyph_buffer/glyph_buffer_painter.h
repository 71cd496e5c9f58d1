#pragma once

#include "absl/functional/function_ref.h"
#include "renderer/onebit/glyph_buffer/cell_painter.h"
#include "renderer/onebit/glyph_buffer/glyph_buffer.h"
#include "renderer/onebit/glyph_buffer/item_painter.h"

namespace frameproof {

// In the order drawn.
enum class Phase : uint8_t {
  kGround,
  kBackdrop,
  kBackgrounds,
  kUnder,
  kEdges,
  kGlyphs,
  kOver,
  kInvert
};

// Called at the end of each phase, even an empty one, but not for those inside the backdrop.
using PhaseListener = absl::FunctionRef<void(Phase)>;

inline void IgnorePhase(Phase /*phase*/) {}

// Draws glyph buffers. It allocates only when constructed; each thread needs its own.
class GlyphBufferPainter {
 public:
  // Draws every phase but the ground, over what is in the canvas's clip, with the buffer's top left
  // at `at`. Patterns stay anchored to the screen.
  //
  // Any canvas but a OneBitCanvas must have 32-bit colours. There, glyphs have no edges, no
  // rectangle flips, opacity blends, brightness darkens, and a missing picture is grey.
  void Draw(const GlyphBuffer& buffer, const GlyphResources& resources, Point at, Canvas& canvas,
            PhaseListener on_phase = IgnorePhase);

 private:
  void DrawPass(const GlyphPass& pass, PhaseListener on_phase);

  CellPainter cells_;
  ItemPainter items_;
};

}  // namespace frameproof
