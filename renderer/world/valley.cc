#include "renderer/world/valley.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <tuple>

#include "renderer/world/noise.h"

namespace frameproof {
namespace {

// Each region of this size has its own spring and creatures.
constexpr Size kRegion{12, 8};
constexpr int kShrubsInRegion = 6;
constexpr int kWalkersInRegion = 4;

constexpr int kHeightLevels = 4096;
constexpr std::array<Point, 4> kSteps = {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}};

bool InReadingOrder(Point a, Point b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); }

// Rolling ground that falls towards the middle: steeply in a small map, gently in a large one.
uint16_t HeightAt(uint64_t seed, Point cell, Size size) {
  const Coord across = std::abs(2 * cell.y + 1 - size.height) * 700 / size.height;
  const Coord along = std::abs(2 * cell.x + 1 - size.width) * 500 / size.width;
  const Coord slope = size.area() <= 4 * kRegion.area() ? across + along : (across + along) / 4;
  return static_cast<uint16_t>(Hills<5>(seed, cell) * 3 / 2 + Hills<2>(seed, cell) / 2 + slope +
                               Hash(seed, cell.x, cell.y, 1) % 64);
}

}  // namespace

Valley::Valley(const ValleyPlan& plan, uint64_t seed)
    : seed_(seed), size_(plan.cells), cells_(size_.area()), homes_(plan.walkers) {
  const std::vector<uint16_t> heights = ShapeTerrain();
  std::vector<bool> kept_dry(cells_.size());
  for (const std::vector<Point>* spawns : {&plan.shrubs, &plan.walkers}) {
    for (const Point at : *spawns) {
      Cell& cell = cells_[IndexOf(at)];
      cell.terrain = cell.terrain <= Terrain::kSoil ? Terrain::kSoil : Terrain::kGrass;
      cell.shrub |= spawns == &plan.shrubs;
      kept_dry[IndexOf(at)] = true;
    }
  }
  for (Coord y = 0; y < size_.height; y += kRegion.height) {
    for (Coord x = 0; x < size_.width; x += kRegion.width) {
      const Rect region = Intersection(Rect::Of({x, y}, kRegion), bounds());
      PlaceSpring(region, heights, kept_dry);
      if (plan.shrubs.empty() && plan.walkers.empty()) PlaceWildlife(region);
    }
  }
  std::ranges::sort(homes_, InReadingOrder);

  for (const Cell cell : cells_) {
    shrub_count_ += cell.shrub;
    if (cell.terrain == Terrain::kWater || cell.seep_turn != 0) ++water_counts_[cell.seep_turn];
  }
  std::partial_sum(water_counts_.begin(), water_counts_.end(), water_counts_.begin());
}

// Terrain goes by rank of height, so that every seed has its share of each kind.
std::vector<uint16_t> Valley::ShapeTerrain() {
  std::vector<uint16_t> heights;
  heights.reserve(cells_.size());
  std::vector<int32_t> lower(kHeightLevels + 1);
  for (Coord y = 0; y < size_.height; ++y) {
    for (Coord x = 0; x < size_.width; ++x) {
      heights.push_back(HeightAt(seed_, {x, y}, size_));
      ++lower[heights.back() + 1];
    }
  }
  std::partial_sum(lower.begin(), lower.end(), lower.begin());
  for (size_t i = 0; i < cells_.size(); ++i) {
    const int64_t percent = int64_t{100} * lower[heights[i]] / size_.area();
    cells_[i].terrain = percent < 15   ? Terrain::kWater
                        : percent < 28 ? Terrain::kSoil
                        : percent < 92 ? Terrain::kGrass
                                       : Terrain::kRock;
  }
  return heights;
}

// The spring rises beside the region's lowest shore, and wets the lowest land that it can reach.
void Valley::PlaceSpring(const Rect& region, const std::vector<uint16_t>& heights,
                         const std::vector<bool>& kept_dry) {
  std::optional<std::pair<Point, Point>> lowest;
  const auto look_around = [&](Point source) {
    for (const Point step : kSteps) {
      const Point next = source + step;
      if (!region.Contains(next) || !IsWalkable(next) || kept_dry[IndexOf(next)]) continue;
      if (!lowest || heights[IndexOf(next)] < heights[IndexOf(lowest->second)])
        lowest = {source, next};
    }
  };
  for (Coord y = region.y; y < region.bottom(); ++y) {
    for (Coord x = region.x; x < region.right(); ++x) {
      if (At({x, y}).terrain == Terrain::kWater) look_around({x, y});
    }
  }
  if (!lowest) return;
  cells_[IndexOf(lowest->first)].spring = true;

  std::vector<Point> wet = {lowest->first};
  for (uint8_t turn = 1; lowest && turn <= kSeepCells; ++turn) {
    wet.push_back(lowest->second);
    cells_[IndexOf(wet.back())].terrain = Terrain::kSoil;
    cells_[IndexOf(wet.back())].seep_turn = turn;
    lowest.reset();
    std::ranges::for_each(wet, look_around);
  }
}

void Valley::PlaceWildlife(const Rect& region) {
  const int64_t shrubs = CeilDiv(kShrubsInRegion * region.size().area(), kRegion.area());
  const int64_t walkers = CeilDiv(kWalkersInRegion * region.size().area(), kRegion.area());
  int64_t placed = 0;
  for (int attempt = 0; attempt < 64 && placed < shrubs + walkers; ++attempt) {
    const uint32_t chance = Hash(seed_, region.x, region.y, 100 + attempt);
    const Point at =
        region.origin() + Point{(chance & 0xFFFF) % region.width, (chance >> 16) % region.height};
    if (!IsWalkable(at) || At(at).terrain != Terrain::kGrass) continue;
    if (placed++ < shrubs) {
      cells_[IndexOf(at)].shrub = true;
    } else {
      homes_.push_back(at);
    }
  }
}

int Valley::SeepLevel(int64_t tick) {
  const auto phase = static_cast<int>(tick / kTicksPerSeep % (int64_t{2} * kSeepCells));
  return kSeepCells - std::abs(phase - kSeepCells);
}

bool Valley::IsWalkable(Point cell) const {
  const Cell found = At(cell);
  return bounds().Contains(cell) && !found.shrub && found.seep_turn == 0 &&
         (found.terrain == Terrain::kSoil || found.terrain == Terrain::kGrass);
}

Valley::Stride Valley::StrideOf(size_t walker, int64_t tick) const {
  const int64_t steps = tick / kTicksPerStep;
  const int64_t outing = steps / (int64_t{2} * kRoaming);
  std::array<Point, kRoaming + 1> path = {homes_[walker]};
  for (int i = 0; i < kRoaming; ++i) {
    const uint32_t chance = Hash(seed_, static_cast<int64_t>(walker), outing, i);
    // It turns back only at a dead end.
    const Point behind = path[std::max(i - 1, 0)];
    path[i + 1] = behind;
    for (uint32_t turn = 0; turn < kSteps.size(); ++turn) {
      const Point next = path[i] + kSteps[(chance + turn) % kSteps.size()];
      if (next == behind || !IsWalkable(next)) continue;
      path[i + 1] = next;
      break;
    }
  }
  const auto along = [&](int64_t step) { return path[kRoaming - std::abs(step - kRoaming)]; };
  const int64_t step = steps % (int64_t{2} * kRoaming);
  return {along(step), along(step + 1), static_cast<int>(tick % kTicksPerStep),
          static_cast<uint32_t>(walker)};
}

void Valley::WalkersNear(const Rect& area, int64_t tick, std::vector<Stride>& out) const {
  out.clear();
  const Rect homes = Intersection(area.Grown(kRoaming), bounds());
  for (Coord y = homes.y; y < homes.bottom(); ++y) {
    auto home = std::ranges::lower_bound(homes_, Point{homes.x, y}, InReadingOrder);
    for (; home != homes_.end() && home->y == y && home->x < homes.right(); ++home) {
      out.push_back(StrideOf(home - homes_.begin(), tick));
    }
  }
}

}  // namespace frameproof
