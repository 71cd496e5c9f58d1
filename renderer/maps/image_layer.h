#pragma once

#include "renderer/maps/map_layer.h"

namespace frameproof {

// One picture, which may repeat without end along either axis.
class ImageLayer final : public MapLayer {
 public:
  ImageLayer(const Tile& picture, bool repeat_x, bool repeat_y);

  Rect Extent() const override { return extent_; }
  void Draw(int64_t milliseconds, Point origin, Canvas& canvas) const override;

 private:
  Rect extent_;
};

}  // namespace frameproof
