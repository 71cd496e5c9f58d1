#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "renderer/maps/map_layer.h"

namespace frameproof {

struct TileMap {
  // What to add to the origin of `layer` when the screen shows `view` of the map. It is zero when
  // the view is centred on the parallax origin.
  Point ParallaxShift(const MapLayer& layer, const Rect& view) const {
    const auto shift = [](double factor, Coord start, Coord length, double origin) {
      const double centre = static_cast<double>(2 * start + length) / 2;
      return static_cast<Coord>(std::floor((1 - factor) * (centre - origin) + 0.5));
    };
    return {shift(layer.parallax.x, view.x, view.width, parallax_origin.x),
            shift(layer.parallax.y, view.y, view.height, parallax_origin.y)};
  }

  // The grid, grown by the layers' offsets, in map pixels. Layers may reach beyond it.
  Rect bounds;
  std::optional<Color> background;
  RealPoint parallax_origin;
  // How many pixels its sheets have in all.
  int64_t pixels = 0;
  // The visible ones, from back to front.
  std::vector<std::unique_ptr<MapLayer>> layers;
};

}  // namespace frameproof
