#include "renderer/formats/maps/tiled/tileset.h"

#include <utility>

namespace frameproof::tiled {

absl::StatusOr<Tileset> Tileset::Read(const std::string& file, Node node) {
  constexpr Coord kSide = limits::kImageSide;
  constexpr RealPoint kAnchors[] = {{0, 1},     {0, 0},   {0.5, 0}, {1, 0},   {0, 0.5},
                                    {0.5, 0.5}, {1, 0.5}, {0, 1},   {0.5, 1}, {1, 1}};
  Attributes attributes(node);
  Attributes offset(node.child("tileoffset"));
  Tileset tileset;
  tileset.file_ = file;
  tileset.node_ = node;
  tileset.style_ = {
      .offset = {offset.Integer("x", 0, -kSide, kSide), offset.Integer("y", 0, -kSide, kSide)},
      .anchor = kAnchors[attributes.Choice(
          "objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                              "right", "bottomleft", "bottom", "bottomright"})],
      .fits_grid = attributes.Choice("tilerendersize", {"tile", "grid"}) == 1,
      .keeps_aspect = attributes.Choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1};
  RETURN_IF_ERROR(attributes.status());
  RETURN_IF_ERROR(At("tileoffset", offset.status()));
  for (const Node tile : node.children("tile")) {
    Attributes of_tile(tile);
    tileset.tiles_[of_tile.Integer("id", std::nullopt, 0)] = tile;
    RETURN_IF_ERROR(At("tile", of_tile.status()));
  }
  return tileset;
}

absl::StatusOr<const TileArt*> Tileset::Art(int64_t id, Pictures& pictures) {
  auto found = art_.find(id);
  if (found == art_.end()) {
    ASSIGN_OR_RETURN(TileArt art,
                     At(absl::StrCat("tileset \"", node_.attribute("name").value(), "\""),
                        ReadArt(id, pictures)));
    found = art_.emplace(id, std::move(art)).first;
  }
  return &found->second;
}

absl::StatusOr<TileArt> Tileset::ReadArt(int64_t id, Pictures& pictures) {
  ASSIGN_OR_RETURN(const Picture own, PictureOf(id, pictures));
  TileArt art{.size = own.source.size(), .style = style_};
  const Node tile = tiles_.contains(id) ? tiles_.at(id) : Node();
  for (const Node frame : tile.child("animation").children("frame")) {
    Attributes attributes(frame);
    const int64_t shown = attributes.Integer("tileid", std::nullopt, 0);
    const int64_t milliseconds = attributes.Integer("duration", std::nullopt, 0);
    RETURN_IF_ERROR(At("animation", attributes.status()));
    ASSIGN_OR_RETURN(Picture picture, At("animation", PictureOf(shown, pictures)));
    art.frames.push_back({std::move(picture), milliseconds});
  }
  if (art.frames.empty()) art.frames.push_back({own});
  return art;
}

absl::StatusOr<Picture> Tileset::PictureOf(int64_t id, Pictures& pictures) {
  if (pictures_.contains(id)) return pictures_.at(id);
  ASSIGN_OR_RETURN(Picture picture, node_.child("image").empty() ? CutFromCollection(id, pictures)
                                                                 : CutFromGrid(id, pictures));
  if (picture.opacity != Opacity::kOpaque &&
      picture.source.size() != picture.sheet->colors.size()) {
    picture.opacity = picture.sheet->OpacityOf(picture.source);
  }
  return pictures_[id] = std::move(picture);
}

absl::StatusOr<Picture> Tileset::CutFromGrid(int64_t id, Pictures& pictures) const {
  Attributes attributes(node_);
  const Size size{attributes.Integer("tilewidth", std::nullopt, 1, limits::kImageSide),
                  attributes.Integer("tileheight", std::nullopt, 1, limits::kImageSide)};
  const Coord margin = attributes.Integer("margin", 0, 0, limits::kImageSide);
  const Coord spacing = attributes.Integer("spacing", 0, 0, limits::kImageSide);
  RETURN_IF_ERROR(attributes.status());
  ASSIGN_OR_RETURN(Picture picture, pictures.Load(file_, node_.child("image")));
  // Tiled goes by the image, whatever counts the file states, and needs no margin on the far sides.
  const Size step{size.width + spacing, size.height + spacing};
  const Coord columns = std::max<Coord>(0, (picture.source.width - margin + spacing) / step.width);
  const Coord rows = std::max<Coord>(0, (picture.source.height - margin + spacing) / step.height);
  if (id >= columns * rows) {
    return Invalid("there is no tile ", id, "; the image holds ", columns * rows);
  }
  picture.source =
      Rect::Of({margin + id % columns * step.width, margin + id / columns * step.height}, size);
  return picture;
}

absl::StatusOr<Picture> Tileset::CutFromCollection(int64_t id, Pictures& pictures) const {
  if (!tiles_.contains(id)) return Invalid("there is no tile ", id);
  const Node tile = tiles_.at(id);
  const std::string where = absl::StrCat("tile ", id);
  ASSIGN_OR_RETURN(Picture picture, At(where, pictures.Load(file_, tile.child("image"))));
  Attributes attributes(tile);
  const Rect part{attributes.Integer("x", 0), attributes.Integer("y", 0),
                  attributes.Integer("width", picture.source.width, 1),
                  attributes.Integer("height", picture.source.height, 1)};
  RETURN_IF_ERROR(At(where, attributes.status()));
  if (!picture.source.Contains(part)) return Invalid(where, ": it reaches outside its image");
  picture.source = part;
  return picture;
}

}  // namespace frameproof::tiled
