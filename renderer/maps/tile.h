#pragma once

#include <memory>
#include <vector>

#include "renderer/pixels/canvas.h"

namespace frameproof {

// A sprite in its place.
struct Stamp {
  Rect area() const { return Rect::Of(at, sprite.size()); }

  // The sprite's own.
  std::shared_ptr<Sheet> sheet;
  Sprite sprite;
  Point at;
};

// What a cell or an object shows: one stamp, or several in turn.
class Tile {
 public:
  struct Frame {
    Stamp stamp;
    // The last millisecond of the loop at which it shows.
    int64_t end = 0;
  };

  // A frame that lasts 0 ms stays for ever, so later ones are dropped.
  void AddFrame(Stamp stamp, int64_t milliseconds);

  std::span<Frame> frames() { return frames_; }
  // Around every frame.
  Rect Extent() const;
  // Whether every frame is opaque all over `area`.
  bool Covers(const Rect& area) const;

  // Its only stamp, or null if it is animated.
  const Stamp* Still() const { return frames_.size() == 1 ? &frames_[0].stamp : nullptr; }

  // Requires a frame.
  void Draw(int64_t milliseconds, Point origin, Canvas& canvas) const {
    const Stamp& stamp = frames_.size() == 1 ? frames_[0].stamp : StampAt(milliseconds);
    canvas.Blit(stamp.sprite, origin + stamp.at);
  }

 private:
  const Stamp& StampAt(int64_t milliseconds) const;

  std::vector<Frame> frames_;
};

}  // namespace frameproof
