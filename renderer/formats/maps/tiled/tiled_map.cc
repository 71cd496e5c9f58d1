#include "renderer/formats/maps/tiled/tiled_map.h"

#include <cmath>
#include <unordered_map>
#include <utility>

#include "absl/strings/match.h"
#include "renderer/base/room.h"
#include "renderer/formats/maps/tiled/layer_data.h"
#include "renderer/formats/maps/tiled/objects.h"
#include "renderer/maps/image_layer.h"
#include "renderer/maps/object_layer.h"
#include "renderer/maps/tile_layer.h"

namespace frameproof {
namespace tiled {
namespace {

using Kind = FlatLayer::Kind;
using LayerOrError = absl::StatusOr<std::unique_ptr<MapLayer>>;

RealPoint RealSize(Size size) {
  return {static_cast<double>(size.width), static_cast<double>(size.height)};
}

// An infinite map covers the 16x16 chunks that hold a tile in any layer, hidden or not.
absl::StatusOr<Rect> OccupiedCells(std::span<const FlatLayer> layers) {
  constexpr Coord kChunk = 16;
  Budget cells("cells", kMapCells);
  Rect used;
  const CellVisitor add = [&](Point cell, uint32_t /*gid*/) {
    used = Union(used, Rect::Of(cell, {1, 1}));
    return absl::OkStatus();
  };
  for (const FlatLayer& layer : layers) {
    if (layer.kind != Kind::kTiles) continue;
    RETURN_IF_ERROR(At(Where(layer), ForEachCell(layer.node, cells, add)));
  }
  return used.empty() ? Rect{0, 0, 1, 1} : CellsUnder(used, {kChunk, kChunk}).Scaled(kChunk);
}

Rect GrownByOffsets(const Rect& grid, std::span<const FlatLayer> layers) {
  Rect bounds = grid;
  for (const FlatLayer& layer : layers) {
    const auto [x, y] = layer.offset;
    bounds = Union(bounds, grid + Point{std::lround(std::floor(x)), std::lround(std::floor(y))});
    bounds = Union(bounds, grid + Point{std::lround(std::ceil(x)), std::lround(std::ceil(y))});
  }
  return bounds;
}

// The samples that repeat `count` pixels until there are enough to be worth a blit.
Samples Repeats(Coord count, bool repeat) {
  constexpr Coord kEnough = 64;
  Samples samples(repeat ? count * CeilDiv(kEnough, count) : count);
  for (Coord i = 0; i < std::ssize(samples); ++i) samples[i] = static_cast<int32_t>(i % count);
  return samples;
}

class MapReader {
 public:
  MapReader(const TileUser& file, Library& library)
      : file_(file), library_(library), placer_(library.pictures()) {}

  absl::StatusOr<TileMap> Read();

 private:
  LayerOrError ReadLayer(const FlatLayer& layer, Coord left_edge);
  LayerOrError ReadTileLayer(const FlatLayer& layer);
  LayerOrError ReadImageLayer(const FlatLayer& layer);
  absl::StatusOr<Tile> TileInCell(const FlatLayer& layer, uint32_t gid);

  const TileUser& file_;
  Library& library_;
  Placer placer_;
  Budget decoded_cells_{"cells", kMapCells};
  // Scattered cells take a chunk each.
  Budget stored_cells_{"cells", kMapCells};
  Size cell_;
  RenderOrder order_;
};

absl::StatusOr<TileMap> MapReader::Read() {
  const Node root = file_.document->document_element();
  Attributes attributes(root);
  attributes.Choice("orientation", {"orthogonal"});
  const int order =
      attributes.Choice("renderorder", {"right-down", "left-down", "right-up", "left-up"});
  order_ = {.leftwards = order % 2 == 1, .upwards = order >= 2};
  cell_ = {attributes.Integer("tilewidth", std::nullopt, 1, limits::kImageSide),
           attributes.Integer("tileheight", std::nullopt, 1, limits::kImageSide)};
  const bool infinite = attributes.Flag("infinite", false);
  Rect cells;
  if (!infinite) {
    cells.width = attributes.Integer("width", std::nullopt, 1);
    cells.height = attributes.Integer("height", std::nullopt, 1);
  }
  TileMap map{.background = attributes.HexColor("backgroundcolor"),
              .parallax_origin = {attributes.Real("parallaxoriginx", 0),
                                  attributes.Real("parallaxoriginy", 0)}};
  RETURN_IF_ERROR(attributes.status());

  ASSIGN_OR_RETURN(const std::vector<FlatLayer> layers, FlattenLayers(root));
  if (infinite) {
    ASSIGN_OR_RETURN(cells, OccupiedCells(layers));
  }
  map.bounds = GrownByOffsets({cells.x * cell_.width, cells.y * cell_.height,
                               cells.width * cell_.width, cells.height * cell_.height},
                              layers);
  if (!Rect{}.Grown(limits::kCoordinate).Contains(map.bounds)) {
    return Invalid("the map reaches past the limit of ", limits::kCoordinate, " pixels");
  }
  for (const FlatLayer& flat : layers) {
    if (!flat.visible) continue;
    ASSIGN_OR_RETURN(std::unique_ptr<MapLayer> layer,
                     At(Where(flat), ReadLayer(flat, map.bounds.x)));
    layer->name = flat.name;
    layer->parallax = flat.parallax;
    map.layers.push_back(std::move(layer));
  }
  map.pixels = library_.pictures().pixels();
  return map;
}

LayerOrError MapReader::ReadLayer(const FlatLayer& layer, Coord left_edge) {
  if (layer.kind == Kind::kTiles) return ReadTileLayer(layer);
  if (layer.kind == Kind::kImage) return ReadImageLayer(layer);
  ASSIGN_OR_RETURN(std::vector<Tile> objects,
                   ReadObjects(layer, file_, left_edge, library_, placer_));
  return std::make_unique<ObjectLayer>(std::move(objects));
}

absl::StatusOr<Tile> MapReader::TileInCell(const FlatLayer& layer, uint32_t gid) {
  ASSIGN_OR_RETURN(const TileArt* art, library_.Art(file_, gid));
  const Size size = art->style.fits_grid ? cell_ : art->size;
  // Tiles stand on their cell's bottom edge.
  const auto top = static_cast<double>(cell_.height - size.height);
  return placer_.Place(*art, {.at = {layer.offset.x, layer.offset.y + top},
                              .size = RealSize(size),
                              .flips = gid,
                              .tint = layer.Tint()});
}

LayerOrError MapReader::ReadTileLayer(const FlatLayer& layer) {
  std::vector<Tile> tiles;
  TileGrid grid;
  std::unordered_map<uint32_t, uint32_t> numbers;
  const CellVisitor add = [&](Point cell, uint32_t gid) -> absl::Status {
    const auto [number, is_new] = numbers.try_emplace(gid, tiles.size() + 1);
    if (is_new) {
      ASSIGN_OR_RETURN(
          Tile tile, At(absl::StrCat("cell (", cell.x, ", ", cell.y, ")"), TileInCell(layer, gid)));
      tiles.push_back(std::move(tile));
    }
    const int64_t before = grid.stored_cells();
    grid.Set(cell, number->second);
    return stored_cells_.Spend(grid.stored_cells() - before);
  };
  RETURN_IF_ERROR(ForEachCell(layer.node, decoded_cells_, add));
  return std::make_unique<TileLayer>(std::move(tiles), std::move(grid), cell_, order_);
}

LayerOrError MapReader::ReadImageLayer(const FlatLayer& layer) {
  const Node image = layer.node.child("image");
  if (*image.attribute("source").value() == '\0' && image.child("data").empty()) {
    // No image has been chosen yet.
    return std::make_unique<ObjectLayer>(std::vector<Tile>());
  }
  Attributes attributes(layer.node);
  const bool repeat_x = attributes.Flag("repeatx", false);
  const bool repeat_y = attributes.Flag("repeaty", false);
  RETURN_IF_ERROR(attributes.status());
  ASSIGN_OR_RETURN(Picture picture, library_.pictures().Load(file_.file, image));
  const Samples columns = Repeats(picture.source.width, repeat_x);
  const Samples rows = Repeats(picture.source.height, repeat_y);
  const Size size{std::ssize(columns), std::ssize(rows)};
  if (size != picture.source.size()) {
    ASSIGN_OR_RETURN(picture, library_.pictures().Resample(picture, false, columns, rows));
  }
  ASSIGN_OR_RETURN(const Tile tile, placer_.Place({.frames = {{picture}}}, {.at = layer.offset,
                                                                            .size = RealSize(size),
                                                                            .tint = layer.Tint()}));
  return std::make_unique<ImageLayer>(tile, repeat_x, repeat_y);
}

}  // namespace
}  // namespace tiled

bool IsTiledMap(absl::string_view file) {
  const absl::string_view content = tiled::Content(file);
  const auto has = [&](absl::string_view text) { return absl::StrContains(content, text); };
  if (absl::StartsWith(content, "<")) return has("<map") && has("orientation");
  return absl::StartsWith(content, "{") && has("\"tilewidth\"") && has("\"layers\"");
}

absl::StatusOr<TileMap> LoadTiledMap(const std::string& name, const FileReader& read) {
  const Refusable refusable;
  tiled::Library library(read);
  ASSIGN_OR_RETURN(const tiled::TileUser* file, library.Open(name, "map"));
  return At(name, tiled::MapReader(*file, library).Read());
}

}  // namespace frameproof
