#include "renderer/pixels/canvas.h"

namespace frameproof {

void Canvas::BlitTiles(const TileRun& run, Point at) {
  const Coord stride = run.sheet->colors.width();
  for (const uint32_t start : run.starts) {
    Blit(Sprite{.sheet = run.sheet,
                .source = Rect::Of({start % stride, start / stride}, run.tile),
                .opacity = Opacity::kOpaque},
         at);
    at.x += run.tile.width;
  }
}

}  // namespace frameproof
