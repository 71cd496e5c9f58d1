#pragma once

#include <memory>
#include <vector>

#include "renderer/pixels/canvas.h"

namespace frameproof {

// A sprite in its place.
struct PlacedSprite {
  Rect area() const { return Rect::Of(at, sprite.size()); }

  // Keeps the sprite's sheet alive.
  std::shared_ptr<Sheet> sheet;
  Sprite sprite;
  Point at;
};

// What a cell or an object shows: one sprite, or several in turn.
class Tile {
 public:
  struct Frame {
    PlacedSprite placed;
    // The last millisecond of the loop at which it shows.
    int64_t end = 0;
  };

  // A frame that lasts 0 ms stays for ever, so later ones are dropped.
  void AddFrame(PlacedSprite placed, int64_t milliseconds);

  std::span<Frame> frames() { return frames_; }
  // The smallest rectangle around all of its frames.
  Rect Extent() const;
  // Whether every frame is opaque all over `area`.
  bool Covers(const Rect& area) const;

  // Its only sprite, or null if it is animated.
  const PlacedSprite* Still() const { return frames_.size() == 1 ? &frames_[0].placed : nullptr; }

  // Requires a frame.
  void Draw(int64_t milliseconds, Point origin, Canvas& canvas) const {
    const PlacedSprite& placed = frames_.size() == 1 ? frames_[0].placed : SpriteAt(milliseconds);
    canvas.Blit(placed.sprite, origin + placed.at);
  }

 private:
  const PlacedSprite& SpriteAt(int64_t milliseconds) const;

  std::vector<Frame> frames_;
};

}  // namespace frameproof
