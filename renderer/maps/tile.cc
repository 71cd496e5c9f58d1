#include "renderer/maps/tile.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace frameproof {

void Tile::AddFrame(PlacedSprite placed, int64_t milliseconds) {
  constexpr int64_t kNever = std::numeric_limits<int64_t>::max();
  const int64_t start = frames_.empty() ? 0 : frames_.back().end;
  if (start == kNever) return;
  frames_.push_back({std::move(placed), milliseconds == 0 ? kNever : start + milliseconds});
}

Rect Tile::Extent() const {
  Rect extent;
  for (const Frame& frame : frames_) extent = Union(extent, frame.placed.area());
  return extent;
}

bool Tile::Covers(const Rect& area) const {
  return std::ranges::all_of(frames_, [&](const Frame& frame) {
    const Sprite& sprite = frame.placed.sprite;
    return sprite.opacity == Opacity::kOpaque && IsOpaque(sprite.tint) && !sprite.source.empty() &&
           frame.placed.area().Contains(area);
  });
}

const PlacedSprite& Tile::SpriteAt(int64_t milliseconds) const {
  // As in Tiled, a frame gives way only once its time has been exceeded.
  const int64_t time = milliseconds <= 0 ? 0 : (milliseconds - 1) % frames_.back().end + 1;
  return std::ranges::lower_bound(frames_, time, {}, &Frame::end)->placed;
}

}  // namespace frameproof
