#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "renderer/maps/tile.h"

namespace frameproof {

// A position or a factor that need not be whole.
struct RealPoint {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(RealPoint, RealPoint) = default;
};

// One layer of a map, with its groups' offsets, tints and opacity already applied. It keeps its
// sheets alive. Const methods may run concurrently.
class MapLayer {
 public:
  using AddSheet = std::function<const IndexTable*(Sheet&, Color tint)>;

  virtual ~MapLayer() = default;

  // Calls `add_sheet` once for each sheet and tint that the layer can draw, and borrows the
  // results. Required before drawing on indices.
  void Prepare(const AddSheet& add_sheet);

  // In map pixels, around all that it ever draws.
  virtual Rect Extent() const = 0;
  // An area, in map pixels, that it always paints opaque. A smaller area is always safe.
  virtual Rect Cover() const { return {}; }

  // The map's point (0, 0) lands at `origin`. Costs only what is inside the clip, and allocates
  // nothing.
  virtual void Draw(int64_t milliseconds, Point origin, Canvas& canvas) const = 0;

  // Unique in its map, and never empty.
  std::string name;
  // How far it moves for each pixel of the camera's move.
  RealPoint parallax{1, 1};

 protected:
  explicit MapLayer(std::vector<Tile> tiles) : tiles_(std::move(tiles)) {}

  std::span<const Tile> tiles() const { return tiles_; }

 private:
  std::vector<Tile> tiles_;
};

}  // namespace frameproof
