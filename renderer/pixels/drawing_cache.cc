#include "renderer/pixels/drawing_cache.h"

#include "renderer/pixels/color_canvas.h"

namespace frameproof {
namespace {

constexpr Coord kMargin = 64;
constexpr int64_t kMostPixels = 1 << 19;

template <typename Pixel>
void Fill(DrawingCache::Drawing drawing, const Rect& area, Surface<Pixel>& pixels) {
  pixels.Resize(area.size());
  ColorCanvas<Pixel> canvas;
  canvas.Attach(pixels);
  canvas.Clear(kKey<Pixel>);
  drawing(-area.origin(), canvas);
}

}  // namespace

void DrawingCache::Draw(uint64_t identity, Drawing drawing, const Rect& extent, bool by_indices,
                        Point origin, Canvas& canvas) {
  const Rect visible = Intersection(canvas.clip() - origin, extent);
  if (visible.empty()) return;
  const Rect around = Intersection(visible.Grown(kMargin), extent);
  if (around.size().area() > kMostPixels) return drawing(origin, canvas);
  const bool is_same = identity == identity_ && by_indices == by_indices_;
  if (!is_same || !area_.Contains(visible)) {
    const Rect both = Union(area_, around);
    area_ = is_same && Overlap(area_, around) && both.size().area() <= kMostPixels ? both : around;
    identity_ = identity;
    by_indices_ = by_indices;
    missed_pixels_ = 0;
    is_filled_ = false;
  }
  if (!is_filled_) {
    // Waiting until the misses have cost twice a filling keeps a jumping camera cheap.
    missed_pixels_ += visible.size().area();
    if (missed_pixels_ < 2 * area_.size().area()) return drawing(origin, canvas);
    by_indices ? Fill(drawing, area_, sheet_.indices) : Fill(drawing, area_, sheet_.colors);
    ++sheet_.version;
    is_filled_ = true;
  }
  canvas.Blit({.sheet = &sheet_, .source = Rect::Of(area_.size()), .opacity = Opacity::kKeyed},
              area_.origin() + origin);
}

}  // namespace frameproof
