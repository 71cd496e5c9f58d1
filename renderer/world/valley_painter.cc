#include "renderer/world/valley_painter.h"

#include <cstdlib>
#include <tuple>

#include "renderer/world/noise.h"

namespace frameproof {
namespace {

constexpr Size kCell = ValleyArt::kCell;
// Where a figure stands in its cell.
constexpr Point kFooting{kCell.width / 2, kCell.height - 3};

Point CornerOf(Point cell) {
  return ValleyPainter::kFirstCell + Point{cell.x * kCell.width, cell.y * kCell.height};
}

// A small offset, so that figures don't line up with the grid.
Point Scatter(uint32_t chance, Size range) {
  return {(chance >> 8 & 255) % (2 * range.width + 1) - range.width,
          (chance >> 16 & 255) % (2 * range.height + 1) - range.height};
}

Point FeetOf(const Valley::Stride& stride) {
  const Point from = CornerOf(stride.from) + kFooting;
  // With nowhere to go, it paces its cell.
  if (stride.from == stride.to) return from + Point{std::abs(stride.ticks - 8) - 4, 0};
  const Point way = CornerOf(stride.to) - CornerOf(stride.from);
  return from + Point{way.x * stride.ticks / Valley::kTicksPerStep,
                      way.y * stride.ticks / Valley::kTicksPerStep};
}

}  // namespace

ValleyPainter::ValleyPainter(const ValleyArt& art, const Valley& valley, int64_t tick, Point origin,
                             Canvas& canvas, std::vector<Valley::Stride>& walkers)
    : art_(art),
      valley_(valley),
      tick_(tick),
      origin_(origin),
      canvas_(canvas),
      walkers_(walkers),
      visible_(canvas.clip() - origin) {}

Rect ValleyPainter::ExtentOf(ValleyPart part, const ValleyArt& art, const Valley& valley) {
  const auto rows = [](Coord top, Coord bottom) {
    return Rect::Between(kEverywhere.x, top, kEverywhere.right(), bottom);
  };
  if (part == ValleyPart::kSky || part == ValleyPart::kMountains) return rows(0, kFirstCell.y);
  if (part == ValleyPart::kTerrain) return rows(kHorizon - art.pine.height, kEverywhere.bottom());
  const Point end = CornerOf({valley.bounds().right(), valley.bounds().bottom()});
  return Rect::Between(kFirstCell.x, kFirstCell.y, end.x, end.y).Grown(kCell.width / 2);
}

void ValleyPainter::Draw(ValleyPart part) {
  switch (part) {
    case ValleyPart::kSky:
      return DrawSky();
    case ValleyPart::kMountains:
      return DrawMountains();
    case ValleyPart::kTerrain:
      return DrawTerrain();
    case ValleyPart::kWater:
      return DrawWater();
    case ValleyPart::kCreatures:
      return DrawCreatures();
  }
}

template <typename Visit>
void ValleyPainter::ForCells(Coord margin, const Rect& among, Visit visit) const {
  const Rect cells = Intersection(CellsUnder(visible_.Grown(margin) - kFirstCell, kCell), among);
  for (Coord y = cells.y; y < cells.bottom(); ++y) {
    for (Coord x = cells.x; x < cells.right(); ++x) visit(Point{x, y}, CornerOf({x, y}));
  }
}

template <typename Visit>
void ValleyPainter::ForSlots(Coord width, Coord reach, Visit visit) const {
  const Rect slots = CellsUnder(visible_.Grown(reach), {width, 1});
  for (Coord slot = slots.x; slot < slots.right(); ++slot) visit(slot, slot * width);
}

template <typename Has>
void ValleyPainter::DrawPatches(const std::array<Rect, 16>& patches, Has has) {
  std::optional<Coord> row;
  int corners = 0;
  ForCells(kCell.width / 2, valley_.bounds().Grown(1), [&](Point cell, Point corner) {
    // A patch's left corners are the right ones of the patch before.
    corners = std::exchange(row, cell.y) == cell.y ? corners >> 1 & 0b101
                                                   : has(cell) | has(cell + Point{0, 1}) << 2;
    corners |= has(cell + Point{1, 0}) << 1 | has(cell + Point{1, 1}) << 3;
    if (corners != 0) Put(patches[corners], corner + Point{kCell.width / 2, kCell.height / 2});
  });
}

uint32_t ValleyPainter::Chance(Point cell, int purpose) const {
  return Hash(valley_.seed(), cell.x, cell.y, 1000 + purpose);
}

void ValleyPainter::Put(const Rect& source, Point at, bool flip, Opacity opacity) {
  canvas_.Blit({.sheet = &art_.sheet, .source = source, .opacity = opacity, .flip_x = flip},
               at + origin_);
}

void ValleyPainter::Stand(const Rect& source, Point feet, bool flip) {
  Put(source, feet - Point{source.width / 2, source.height}, flip);
}

void ValleyPainter::DrawSky() {
  ForSlots(art_.horizon_glow.width, 0, [&](Coord /*slot*/, Coord x) {
    Put(art_.horizon_glow, {x, kHorizon - art_.horizon_glow.height});
  });
  Put(art_.sun, {180 + Chance({}, 0) % 160, 3});
  ForSlots(96, 96, [&](Coord slot, Coord x) {
    const uint32_t chance = Chance({slot, 0}, 1);
    // The readout starts over the first slot.
    if (slot != 0) Put(art_.clouds[chance % 2], Point{x + 20, 12} + Scatter(chance, {20, 10}));
  });
}

void ValleyPainter::DrawMountains() {
  // The taller range stands behind the lower one.
  for (const Coord range : {0, 1}) {
    ForSlots(104, 160, [&](Coord slot, Coord x) {
      const uint32_t chance = Chance({slot, range}, 2);
      Stand(art_.mountains[range + chance % 2],
            Point{x + 52 * range + 30, kHorizon + 4} + Scatter(chance, {16, 3}));
    });
  }
}

void ValleyPainter::DrawTerrain() {
  const Rect clip = canvas_.clip();
  canvas_.set_clip(
      Intersection(clip, {clip.x, kHorizon + origin_.y, clip.width, kEverywhere.height}));
  ForCells(0, kEverywhere, [&](Point cell, Point corner) {
    if (corner.y + kCell.height <= kHorizon) return;
    Put(art_.grass[Chance(cell, 3) % 8], corner, /*flip=*/false, Opacity::kOpaque);
  });
  canvas_.set_clip(clip);
  ForSlots(art_.far_forest.width, 0, [&](Coord /*slot*/, Coord x) {
    Put(art_.far_forest, {x, kHorizon + 1 - art_.far_forest.height});
  });
  DrawPatches(art_.soil, [&](Point cell) { return valley_.At(cell).terrain <= Terrain::kSoil; });
  ForCells(8, valley_.bounds(), [&](Point cell, Point corner) {
    if (valley_.At(cell).terrain != Terrain::kRock) return;
    const uint32_t chance = Chance(cell, 4);
    Stand(art_.rocks[chance % 3 / 2], corner + kFooting + Scatter(chance, {3, 2}));
  });
  DrawTrees();
}

void ValleyPainter::DrawTrees() {
  ForCells(art_.pine.height, kEverywhere, [&](Point cell, Point corner) {
    if (cell.y < -1 || valley_.bounds().Contains(cell)) return;
    // Below the cells, the first row is left open so that no tree hides them.
    if (cell.y == valley_.bounds().bottom() && cell.x >= 0 && cell.x < valley_.bounds().right())
      return;
    for (const int tree : {0, 1}) {
      const uint32_t chance = Chance(cell, 5 + tree);
      if (chance % 4 == 0) continue;
      Stand(art_.pine, corner + Point{8 + 16 * tree, 14 + 4 * tree} + Scatter(chance, {3, 2}));
    }
  });
}

void ValleyPainter::DrawWater() {
  DrawPatches(art_.water, [&](Point cell) { return valley_.IsWet(cell, tick_); });
  ForCells(0, valley_.bounds(), [&](Point cell, Point corner) {
    if (!valley_.IsWet(cell, tick_)) return;
    const uint32_t chance = Chance(cell, 7);
    const Point middle = corner + Point{kCell.width / 2, kCell.height / 2 + 2};
    if (valley_.At(cell).spring) return Stand(art_.ripples[tick_ / 6 % 3], middle + Point{0, 2});
    if (chance % 5 == 0 && valley_.At(cell).terrain == Terrain::kWater) {
      return Stand(art_.lily, middle + Scatter(chance, {3, 1}));
    }
    Rect glint = art_.glint;
    glint.width = 2 * std::abs((tick_ / 8 + chance % 6) % 6 - 3);
    Stand(glint, middle + Scatter(chance, {4, 2}));
  });
}

void ValleyPainter::DrawCreatures() {
  ForCells(8, valley_.bounds(), [&](Point cell, Point corner) {
    if (!valley_.At(cell).shrub) return;
    Stand(art_.shrub, corner + kFooting + Scatter(Chance(cell, 8), {4, 1}));
  });
  valley_.WalkersNear(CellsUnder(visible_ - kFirstCell, kCell).Grown(1), tick_, walkers_);
  std::ranges::sort(walkers_, {}, [](const Valley::Stride& stride) {
    return std::tuple(FeetOf(stride).y, stride.identity);
  });
  for (const Valley::Stride& stride : walkers_) {
    const auto& poses = stride.identity % 4 == 2 ? art_.fox : art_.sheep;
    const bool faces_left =
        stride.to.x == stride.from.x ? stride.identity % 2 == 1 : stride.to.x < stride.from.x;
    Stand(poses[stride.ticks / 4 % 2], FeetOf(stride), faces_left);
  }
}

}  // namespace frameproof
