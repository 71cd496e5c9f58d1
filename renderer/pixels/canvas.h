#pragma once

#include <span>

#include "renderer/pixels/bitmap.h"
#include "renderer/pixels/brush.h"
#include "renderer/pixels/sprite.h"

namespace frameproof {

// A colour, worked out in advance for every kind of canvas.
struct Paint {
  Color color = kClear;
  Index index = 0;
  Brush brush;
  // In one bit, text of this colour gets a white edge.
  bool edged = false;
};

// Opaque regions of one sheet and one size, to be drawn as they are, side by side.
struct TileRun {
  const Sheet* sheet = nullptr;
  Size tile;
  // The number of each one's first pixel, in the sheet's reading order.
  std::span<const uint32_t> starts;
};

// Something to draw on, in screen coordinates. Everything is drawn through these calls.
class Canvas {
 public:
  virtual ~Canvas() = default;

  // Nothing outside is touched. It lies inside the surface.
  const Rect& clip() const { return clip_; }
  void set_clip(const Rect& clip) { clip_ = clip; }

  void Fill(const Rect& area, const Paint& paint) {
    const Rect inside = Intersection(area, clip_);
    if (!inside.empty()) FillInside({&inside, 1}, paint);
  }
  // Requires areas that are not empty, and lie inside the clip.
  virtual void FillInside(std::span<const Rect> areas, const Paint& paint) = 0;
  // Paints where `mask`, with its top left at `at`, is set.
  virtual void Fill(const Bitmap& mask, Point at, const Paint& paint) = 0;
  virtual void Blit(const Sprite& sprite, Point at) = 0;
  // The same as a Blit for each, but a canvas may have a quicker way.
  virtual void BlitTiles(const TileRun& run, Point at);

  virtual bool draws_edges() const { return false; }

 private:
  Rect clip_;
};

}  // namespace frameproof
