#include "renderer/maps/tile_layer.h"

#include <algorithm>
#include <array>

namespace frameproof {
namespace {

// Visits each number from `low` up to but excluding `high`.
template <typename Visit>
void Sweep(Coord low, Coord high, bool backwards, Visit visit) {
  for (Coord i = low; i < high; ++i) visit(backwards ? low + high - 1 - i : i);
}

}  // namespace

// Draws cells, gathering plain tiles into runs.
class TileLayer::Painter {
 public:
  Painter(const TileLayer& layer, int64_t milliseconds, Canvas& canvas)
      : layer_(layer), milliseconds_(milliseconds), canvas_(canvas) {}
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  ~Painter() { Flush(); }

  // At most a chunk's row of them, rightwards from `corner`.
  void Draw(std::span<const uint32_t> cells, Point corner) {
    if (corner != next_ || count_ + cells.size() > starts_.size()) Flush();
    next_ = corner;
    while (!(cells = cells.subspan(Extend(cells))).empty()) {
      Flush();
      sheet_ = layer_.plain_[cells[0]].sheet;
      if (sheet_ != nullptr) continue;
      if (cells[0] != 0) layer_.tiles()[cells[0] - 1].Draw(milliseconds_, next_, canvas_);
      next_.x += layer_.cell_.width;
      cells = cells.subspan(1);
    }
  }

 private:
  // Adds to the run as many as belong to it, and returns how many.
  size_t Extend(std::span<const uint32_t> cells) {
    if (sheet_ == nullptr) return 0;
    const PlainTile* const plain = layer_.plain_.data();
    size_t taken = 0;
    for (; taken < cells.size() && plain[cells[taken]].sheet == sheet_; ++taken)
      starts_[count_ + taken] = plain[cells[taken]].start;
    count_ += taken;
    next_.x += static_cast<Coord>(taken) * layer_.cell_.width;
    return taken;
  }

  void Flush() {
    if (count_ == 0) return;
    const TileRun run{sheet_, layer_.cell_, {starts_.data(), std::exchange(count_, 0)}};
    canvas_.BlitTiles(run, next_ - Point{std::ssize(run.starts) * run.tile.width, 0});
  }

  const TileLayer& layer_;
  const int64_t milliseconds_;
  Canvas& canvas_;
  // The run so far, and the corner of the cell after it.
  const Sheet* sheet_ = nullptr;
  std::array<uint32_t, 256> starts_;
  size_t count_ = 0;
  Point next_;
};

TileLayer::TileLayer(std::vector<Tile> tiles, TileGrid grid, Size cell, RenderOrder order)
    : MapLayer(std::move(tiles)), grid_(std::move(grid)), cell_(cell), order_(order) {
  plain_.emplace_back();
  for (const Tile& tile : this->tiles()) {
    reach_ = Union(reach_, tile.Extent());
    plain_.push_back(AsPlain(tile));
  }
  // Without overlaps the order can't show, and runs go rightwards.
  if (Rect::Of(cell).Contains(reach_)) order_ = {};
  const auto covers_cell = [&](const Tile& tile) { return tile.Covers(Rect::Of(cell)); };
  if (std::ranges::all_of(this->tiles(), covers_cell) && grid_.IsFull()) {
    const Rect& cells = grid_.bounds();
    cover_ = {cells.x * cell.width, cells.y * cell.height, cells.width * cell.width,
              cells.height * cell.height};
  }
}

TileLayer::PlainTile TileLayer::AsPlain(const Tile& tile) const {
  const PlacedSprite* placed = tile.Still();
  if (placed == nullptr || placed->area() != Rect::Of(cell_)) return {};
  const Sprite& sprite = placed->sprite;
  if (!sprite.is_plain() || sprite.opacity != Opacity::kOpaque) return {};
  const Coord start = sprite.source.y * sprite.sheet->colors.width() + sprite.source.x;
  return {sprite.sheet, static_cast<uint32_t>(start)};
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
  Painter painter(*this, milliseconds, canvas);
  Sweep(cells.y, cells.bottom(), order_.upwards, [&](Coord y) {
    Sweep(chunks.x, chunks.right(), order_.leftwards, [&](Coord chunk) {
      const uint32_t* run = grid_.Run(chunk, y);
      if (run == nullptr) return;
      const Coord first = chunk * kSide;
      const auto draw = [&](Coord left, Coord right) {
        painter.Draw({run + (left - first), run + (right - first)},
                     origin + Point{left * cell_.width, y * cell_.height});
      };
      const Coord left = std::max(first, cells.x);
      const Coord right = std::min(first + kSide, cells.right());
      if (!order_.leftwards) return draw(left, right);
      for (Coord x = right - 1; x >= left; --x) draw(x, x + 1);
    });
  });
}

}  // namespace frameproof
