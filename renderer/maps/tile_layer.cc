#include "renderer/maps/tile_layer.h"

namespace frameproof {
namespace {

// Visits each number from `low` up to but excluding `high`.
template <typename Visit>
void Sweep(Coord low, Coord high, bool backwards, Visit visit) {
  for (Coord i = low; i < high; ++i) visit(backwards ? low + high - 1 - i : i);
}

}  // namespace

TileLayer::TileLayer(std::vector<Tile> tiles, TileGrid grid, Size cell, RenderOrder order)
    : MapLayer(std::move(tiles)), grid_(std::move(grid)), cell_(cell), order_(order) {
  for (const Tile& tile : this->tiles()) reach_ = Union(reach_, tile.Extent());
}

Rect TileLayer::Extent() const {
  const Rect& cells = grid_.bounds();
  if (cells.empty()) return {};
  return Union(
      reach_ + Point{cells.x * cell_.width, cells.y * cell_.height},
      reach_ + Point{(cells.right() - 1) * cell_.width, (cells.bottom() - 1) * cell_.height});
}

void TileLayer::Draw(int64_t milliseconds, Point origin, Canvas& canvas) const {
  constexpr Coord kSide = TileGrid::kChunkSide;
  const Rect view = canvas.clip() - origin;
  if (view.empty()) return;
  const Rect cells = Intersection(
      grid_.bounds(), Rect::Between(FloorDiv(view.x - reach_.right(), cell_.width) + 1,
                                    FloorDiv(view.y - reach_.bottom(), cell_.height) + 1,
                                    CeilDiv(view.right() - reach_.x, cell_.width),
                                    CeilDiv(view.bottom() - reach_.y, cell_.height)));
  const Rect chunks = CellsUnder(cells, {kSide, kSide});
  Sweep(cells.y, cells.bottom(), order_.upwards, [&](Coord y) {
    Sweep(chunks.x, chunks.right(), order_.leftwards, [&](Coord chunk) {
      const uint32_t* run = grid_.Run(chunk, y);
      if (run == nullptr) return;
      const Coord first = chunk * kSide;
      Sweep(std::max(first, cells.x), std::min(first + kSide, cells.right()), order_.leftwards,
            [&](Coord x) {
              const uint32_t number = run[x - first];
              if (number == 0) return;
              const Point corner{x * cell_.width, y * cell_.height};
              tiles()[number - 1].Draw(milliseconds, origin + corner, canvas);
            });
    });
  });
}

}  // namespace frameproof
