#include "renderer/maps/object_layer.h"

#include "renderer/base/room.h"

namespace frameproof {

ObjectLayer::ObjectLayer(std::vector<Tile> objects) : MapLayer(std::move(objects)) {
  const Refusable never(false);
  for (const Tile& object : tiles()) {
    // The table may be about to double.
    NeedRoom(2 * std::ssize(squares_) * int64_t{sizeof(*squares_.begin())});
    extent_ = Union(extent_, object.Extent());
    const Rect under = CellsUnder(object.Extent(), kSquare);
    for (Coord y = under.y; y < under.bottom(); ++y) {
      for (Coord x = under.x; x < under.right(); ++x) squares_[{x, y}].push_back(&object);
    }
  }
}

void ObjectLayer::Draw(int64_t milliseconds, Point origin, Canvas& canvas) const {
  const Rect clip = canvas.clip();
  const Rect under = CellsUnder(Intersection(clip - origin, extent_), kSquare);
  for (Coord y = under.y; y < under.bottom(); ++y) {
    for (Coord x = under.x; x < under.right(); ++x) {
      const auto square = squares_.find(std::pair(x, y));
      if (square == squares_.end()) continue;
      const Point corner{x * kSquare.width, y * kSquare.height};
      canvas.set_clip(Intersection(clip, Rect::Of(origin + corner, kSquare)));
      for (const Tile* object : square->second) object->Draw(milliseconds, origin, canvas);
    }
  }
  canvas.set_clip(clip);
}

}  // namespace frameproof
