#include "renderer/formats/maps/tiled/objects.h"

#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "renderer/formats/maps/tiled/layer_data.h"
#include "renderer/maps/object_layer.h"

namespace frameproof::tiled {
namespace {

// An object's size, in which 0 stands for the tile's own. Half of one overrides no template.
absl::StatusOr<RealPoint> SizeOf(Node object, Node base, Size tile) {
  const bool whole =
      object.attribute("width").as_double() > 0 && object.attribute("height").as_double() > 0;
  Attributes attributes(whole || base.empty() ? object : base);
  const RealPoint size{attributes.Real("width", 0, 0), attributes.Real("height", 0, 0)};
  RETURN_IF_ERROR(attributes.status());
  return RealPoint{size.x > 0 ? size.x : static_cast<double>(tile.width),
                   size.y > 0 ? size.y : static_cast<double>(tile.height)};
}

absl::StatusOr<std::optional<Tile>> ReadObject(Node object, const FlatLayer& layer,
                                               const TileUser& map, Coord left_edge,
                                               Library& library, Placer& placer) {
  if (!object.attribute("visible").as_bool(true)) return std::nullopt;
  const TileUser* gid_user = &map;
  Node base;
  if (const pugi::xml_attribute name = object.attribute("template"); !name.empty()) {
    ASSIGN_OR_RETURN(const TileUser* file,
                     library.Open(ResolveName(map.file, name.value()), "template"));
    base = file->document->document_element().child("object");
    if (object.attribute("gid").empty()) gid_user = file;
  }
  Attributes attributes(object, base);
  const bool visible = attributes.Flag("visible", true);
  const auto gid = static_cast<uint32_t>(attributes.Integer("gid", 0, 0, UINT32_MAX));
  const RealPoint position{layer.offset.x + attributes.Real("x", 0),
                           layer.offset.y + attributes.Real("y", 0)};
  const double rotation = attributes.Real("rotation", 0);
  const double opacity = attributes.Real("opacity", 1, 0, 1);
  RETURN_IF_ERROR(attributes.status());
  if (!visible) return std::nullopt;
  if (!object.child("text").empty() || !base.child("text").empty()) {
    return Invalid("text objects are not supported; hide it, and draw the text in the scene");
  }
  if ((gid & kTileNumber) == 0) return std::nullopt;
  if (std::fmod(rotation, 90) != 0) {
    return Invalid("rotation by ", rotation, " degrees is not supported; use a multiple of 90");
  }

  ASSIGN_OR_RETURN(const TileArt* art, library.Art(*gid_user, gid));
  ASSIGN_OR_RETURN(const RealPoint size, SizeOf(object, base, art->size));
  const RealPoint anchor = art->style.anchor;
  const Placement placement{
      .at = {position.x - anchor.x * size.x, position.y - anchor.y * size.y},
      .size = size,
      .flips = gid,
      .quarter_turns = static_cast<int>(FloorMod(std::lround(rotation / 90), 4)),
      .pivot = position,
      .tint = layer.Tint(opacity),
      .left_edge = left_edge};
  ASSIGN_OR_RETURN(Tile tile, placer.Place(*art, placement));
  if (tile.Extent().empty()) return std::nullopt;
  const Rect squares = CellsUnder(tile.Extent(), ObjectLayer::kSquare);
  RETURN_IF_ERROR(placer.sprites().Spend(squares.size().area() - 1));
  return tile;
}

}  // namespace

absl::StatusOr<std::vector<Tile>> ReadObjects(const FlatLayer& layer, const TileUser& map,
                                              Coord left_edge, Library& library, Placer& placer) {
  Attributes attributes(layer.node);
  const bool top_down = attributes.Choice("draworder", {"topdown", "index"}) == 0;
  RETURN_IF_ERROR(attributes.status());
  // Equal keys stay in the file's order.
  std::multimap<double, Tile> ordered;
  for (const Node object : layer.node.children("object")) {
    ASSIGN_OR_RETURN(std::optional<Tile> tile,
                     At(absl::StrCat("object ", object.attribute("id").as_string("0")),
                        ReadObject(object, layer, map, left_edge, library, placer)));
    if (tile) ordered.emplace(top_down ? Attributes(object).Real("y", 0) : 0, *std::move(tile));
  }
  std::vector<Tile> tiles;
  tiles.reserve(ordered.size());
  for (auto& [y, tile] : ordered) tiles.push_back(std::move(tile));
  return tiles;
}

}  // namespace frameproof::tiled
