#pragma once

#include <functional>

#include "renderer/formats/maps/budget.h"
#include "renderer/formats/maps/document.h"
#include "renderer/pixels/geometry.h"

namespace frameproof::tiled {

// A gid is a tile's number across all of a map's tilesets, with flags above it. The fourth flag
// means something only on hexagonal maps.
inline constexpr uint32_t kFlipX = 1U << 31;
inline constexpr uint32_t kFlipY = 1U << 30;
inline constexpr uint32_t kTranspose = 1U << 29;
inline constexpr uint32_t kTileNumber = (1U << 28) - 1;

using CellVisitor = std::function<absl::Status(Point cell, uint32_t gid)>;

// Decodes a tile layer, and visits each cell that isn't empty. Stops at the first error.
absl::Status ForEachCell(Node layer, Budget& cells, const CellVisitor& visit);

}  // namespace frameproof::tiled
