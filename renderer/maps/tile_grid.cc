#include "renderer/maps/tile_grid.h"

#include "renderer/base/room.h"

namespace frameproof {

void TileGrid::Set(Point cell, uint32_t value) {
  const std::pair chunk(FloorDiv(cell.x, kChunkSide), FloorDiv(cell.y, kChunkSide));
  auto place = places_.find(chunk);
  if (place == places_.end()) {
    chunks_.emplace_back();
    const Refusable never(false);
    place = places_.emplace(chunk, chunks_.size() - 1).first;
  }
  chunks_[place->second][FloorMod(cell.y, kChunkSide) * kChunkSide + FloorMod(cell.x, kChunkSide)] =
      value;
  bounds_ = Union(bounds_, Rect::Of(cell, {1, 1}));
}

bool TileGrid::IsFull() const {
  int64_t empty = 0;
  for (const auto& chunk : chunks_) empty += std::ranges::count(chunk, 0);
  return stored_cells() - empty == bounds_.size().area();
}

}  // namespace frameproof
