#pragma once

#include <vector>

#include "renderer/formats/maps/tiled/layer_tree.h"
#include "renderer/formats/maps/tiled/library.h"
#include "renderer/formats/maps/tiled/placement.h"

namespace frameproof::tiled {

// The visible tile objects of a layer of `map`, from back to front. Shapes are a game's data, and
// are left out. `left_edge` is as in Placement.
absl::StatusOr<std::vector<Tile>> ReadObjects(const FlatLayer& layer, const TileUser& map,
                                              Coord left_edge, Library& library, Placer& placer);

}  // namespace frameproof::tiled
