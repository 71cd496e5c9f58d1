#pragma once

#include "renderer/maps/map_layer.h"
#include "renderer/maps/tile_grid.h"

namespace frameproof {

// The order in which cells are drawn, row by row. It shows where tiles overlap.
struct RenderOrder {
  bool leftwards = false;
  bool upwards = false;
};

class TileLayer final : public MapLayer {
 public:
  // A cell of `grid` holds 0 for nothing, or n for tiles[n - 1]. Tiles are placed from their
  // cell's top left, and may reach outside it.
  TileLayer(std::vector<Tile> tiles, TileGrid grid, Size cell, RenderOrder order);

  Rect Extent() const override;
  Rect Cover() const override { return cover_; }
  void Draw(int64_t milliseconds, Point origin, Canvas& canvas) const override;

 private:
  class Painter;

  // Where a tile is in its sheet, if it can be part of a TileRun. Otherwise `sheet` is null.
  struct PlainTile {
    const Sheet* sheet = nullptr;
    uint32_t start = 0;
  };

  PlainTile AsPlain(const Tile& tile) const;

  TileGrid grid_;
  Size cell_;
  RenderOrder order_;
  // Around every tile, from a cell's top left.
  Rect reach_;
  Rect cover_;
  // By a cell's number.
  std::vector<PlainTile> plain_;
};

}  // namespace frameproof
