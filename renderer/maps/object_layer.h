#pragma once

#include "absl/container/flat_hash_map.h"
#include "renderer/maps/map_layer.h"

namespace frameproof {

// Tiles placed freely. The plane is cut into squares that list the objects touching them, and each
// square is drawn under its own clip. That keeps the objects' order with nothing to sort.
class ObjectLayer final : public MapLayer {
 public:
  static constexpr Size kSquare{256, 256};

  // From back to front.
  explicit ObjectLayer(std::vector<Tile> objects);

  Rect Extent() const override { return extent_; }
  void Draw(int64_t milliseconds, Point origin, Canvas& canvas) const override;

 private:
  absl::flat_hash_map<std::pair<Coord, Coord>, std::vector<const Tile*>> squares_;
  Rect extent_;
};

}  // namespace frameproof
