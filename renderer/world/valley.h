#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "renderer/pixels/geometry.h"

namespace frameproof {

enum class Terrain : uint8_t { kWater, kSoil, kGrass, kRock };

struct ValleyPlan {
  Size cells{12, 8};
  // If either list has cells, they replace the creatures that the seed would place. The cells
  // must be inside, and they become dry land.
  std::vector<Point> shrubs;
  std::vector<Point> walkers;
};

// The seeded world. Its state is a function of the tick, not of the ticks before, so a late view
// costs the same as the first. Const methods may run concurrently.
class Valley {
 public:
  // Springs wet one more cell each kTicksPerSeep, up to kSeepCells, and then the water draws back.
  static constexpr int kTicksPerSeep = 20;
  static constexpr int kSeepCells = 8;
  static constexpr int kTicksPerStep = 16;
  // A walker goes this many steps from home, comes back, and then takes another way.
  static constexpr int kRoaming = 6;

  struct Cell {
    Terrain terrain : 2 = Terrain::kGrass;
    // Its turn to be wetted by a spring, from 1; or 0 if it never is.
    uint8_t seep_turn : 4 = 0;
    bool shrub : 1 = false;
    bool spring : 1 = false;
  };

  // A walker `ticks` into a step between two cells, which are the same if it has nowhere to go.
  struct Stride {
    Point from;
    Point to;
    int ticks;
    uint32_t identity;
  };

  Valley(const ValleyPlan& plan, uint64_t seed);

  uint64_t seed() const { return seed_; }
  Rect bounds() const { return Rect::Of(size_); }
  // Plain grass outside.
  Cell At(Point cell) const { return bounds().Contains(cell) ? cells_[IndexOf(cell)] : Cell{}; }
  bool IsWet(Point cell, int64_t tick) const {
    const Cell found = At(cell);
    return found.terrain == Terrain::kWater ||
           (found.seep_turn != 0 && found.seep_turn <= SeepLevel(tick));
  }

  int64_t WaterCount(int64_t tick) const { return water_counts_[SeepLevel(tick)]; }
  // Shrubs and walkers.
  int64_t Population() const { return shrub_count_ + std::ssize(homes_); }

  // Replaces `out` with the walkers that could be within `area` of cells.
  void WalkersNear(const Rect& area, int64_t tick, std::vector<Stride>& out) const;

 private:
  static int SeepLevel(int64_t tick);

  size_t IndexOf(Point cell) const { return cell.y * size_.width + cell.x; }
  bool IsWalkable(Point cell) const;
  Stride StrideOf(size_t walker, int64_t tick) const;

  std::vector<uint16_t> ShapeTerrain();
  void PlaceSpring(const Rect& region, const std::vector<uint16_t>& heights,
                   const std::vector<bool>& kept_dry);
  void PlaceWildlife(const Rect& region);

  uint64_t seed_;
  Size size_;
  std::vector<Cell> cells_;
  // Of walkers, in reading order.
  std::vector<Point> homes_;
  int64_t shrub_count_ = 0;
  std::array<int64_t, kSeepCells + 1> water_counts_{};
};

}  // namespace frameproof
