#include "renderer/maps/image_layer.h"

namespace frameproof {

ImageLayer::ImageLayer(const Tile& picture, bool repeat_x, bool repeat_y) : MapLayer({picture}) {
  const Rect across = repeat_x ? kEverywhere : picture.Extent();
  const Rect down = repeat_y ? kEverywhere : picture.Extent();
  extent_ = {across.x, down.y, across.width, down.height};
}

void ImageLayer::Draw(int64_t milliseconds, Point origin, Canvas& canvas) const {
  const Tile& picture = tiles().front();
  const Rect first = picture.Extent();
  const Rect copies =
      CellsUnder(Intersection(canvas.clip() - origin, extent_) - first.origin(), first.size());
  for (Coord y = copies.y; y < copies.bottom(); ++y) {
    for (Coord x = copies.x; x < copies.right(); ++x) {
      picture.Draw(milliseconds, origin + Point{x * first.width, y * first.height}, canvas);
    }
  }
}

}  // namespace frameproof
