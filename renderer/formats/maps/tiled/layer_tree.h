#pragma once

#include <array>
#include <string>
#include <vector>

#include "renderer/formats/maps/document.h"
#include "renderer/maps/map_layer.h"

namespace frameproof::tiled {

// A layer, with all that it inherits from its groups.
struct FlatLayer {
  enum class Kind : uint8_t { kTiles, kObjects, kImage, kGroup };

  // The tint and the opacity as one colour, for something that has `own_opacity` besides.
  Color Tint(double own_opacity = 1) const;

  Node node;
  Kind kind = Kind::kGroup;
  std::string name;
  bool visible = true;
  RealPoint offset;
  RealPoint parallax{1, 1};
  double opacity = 1;
  // Red, green, blue and alpha, from 0 to 1.
  std::array<double, 4> tint{1, 1, 1, 1};
};

// Every layer but the groups, from back to front. The visible ones have unique names.
absl::StatusOr<std::vector<FlatLayer>> FlattenLayers(Node map);

// Says which layer an error is in.
std::string Where(const FlatLayer& layer);

}  // namespace frameproof::tiled
