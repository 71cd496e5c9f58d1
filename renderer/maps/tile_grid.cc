#include "renderer/maps/tile_grid.h"

namespace frameproof {

void TileGrid::Set(Point cell, uint32_t value) {
  const auto [place, is_new] = places_.try_emplace(
      std::pair(FloorDiv(cell.x, kChunkSide), FloorDiv(cell.y, kChunkSide)), chunks_.size());
  if (is_new) chunks_.emplace_back();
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
