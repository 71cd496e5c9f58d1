#pragma once

#include "absl/functional/function_ref.h"
#include "renderer/pixels/canvas.h"

namespace frameproof {

// Keeps a drawing of many opaque or keyed sprites, so that nearby views of it take one blit.
class DrawingCache {
 public:
  // Draws with its point (0, 0) at `origin`.
  using Drawing = absl::FunctionRef<void(Point origin, Canvas& canvas)>;

  // The same as drawing(origin, canvas). Calls with one `identity` must give the same drawing,
  // which lies in `extent`. `by_indices` says that the canvas takes sprites' indices, not colours.
  void Draw(uint64_t identity, Drawing drawing, const Rect& extent, bool by_indices, Point origin,
            Canvas& canvas);

 private:
  uint64_t identity_ = 0;
  bool by_indices_ = false;
  // Around the recent views, in the drawing's coordinates.
  Rect area_;
  // Drawn without the cache since area_ was set.
  int64_t missed_pixels_ = 0;
  bool is_filled_ = false;
  Sheet sheet_;
};

}  // namespace frameproof
