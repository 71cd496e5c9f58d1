#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer/pixels/geometry.h"

namespace frameproof {

// An endless grid of numbers, 0 at first. Only the chunks that were written to take memory.
class TileGrid {
 public:
  static constexpr Coord kChunkSide = 16;

  void Set(Point cell, uint32_t value);

  // The kChunkSide cells of row `y` from column chunk_x * kChunkSide on, or null if none is set.
  const uint32_t* Run(Coord chunk_x, Coord y) const {
    const auto found = places_.find(std::pair(chunk_x, FloorDiv(y, kChunkSide)));
    if (found == places_.end()) return nullptr;
    return &chunks_[found->second][FloorMod(y, kChunkSide) * kChunkSide];
  }

  // Whether no cell within bounds() is 0.
  bool IsFull() const;

  // The smallest rectangle around the cells that were set.
  const Rect& bounds() const { return bounds_; }
  int64_t stored_cells() const { return std::ssize(chunks_) * kChunkSide * kChunkSide; }

 private:
  absl::flat_hash_map<std::pair<Coord, Coord>, size_t> places_;
  std::vector<std::array<uint32_t, kChunkSide * kChunkSide>> chunks_;
  Rect bounds_;
};

}  // namespace frameproof
