#include "renderer/formats/maps/tiled/library.h"

#include <iterator>
#include <utility>

#include "renderer/formats/maps/tiled/layer_data.h"

namespace frameproof::tiled {

absl::StatusOr<const TileUser*> Library::Open(const std::string& name, const char* kind) {
  TileUser& user = users_[{name, kind}];
  if (user.document) return &user;
  user.file = name;
  ASSIGN_OR_RETURN(user.document, LoadDocument(name, kind, read_));
  for (const Node tileset : user.document->document_element().children("tileset")) {
    Attributes attributes(tileset);
    user.tilesets[attributes.Integer("firstgid", std::nullopt, 1, kTileNumber)] = tileset;
    RETURN_IF_ERROR(At(name, At("tileset", attributes.status())));
  }
  return &user;
}

absl::StatusOr<Tileset*> Library::OpenTileset(std::string file, Node node) {
  if (const pugi::xml_attribute source = node.attribute("source"); !source.empty()) {
    file = ResolveName(file, source.value());
    Document& document = tileset_files_[file];
    if (!document) {
      ASSIGN_OR_RETURN(document, LoadDocument(file, "tileset", read_));
    }
    node = document->document_element();
  }
  if (!tilesets_.contains(node)) {
    ASSIGN_OR_RETURN(Tileset tileset, At(file, Tileset::Read(file, node)));
    tilesets_.emplace(node, std::move(tileset));
  }
  return &tilesets_.at(node);
}

absl::StatusOr<const TileArt*> Library::Art(const TileUser& user, uint32_t gid) {
  const int64_t number = gid & kTileNumber;
  const auto after = user.tilesets.upper_bound(number);
  if (after == user.tilesets.begin()) return Invalid("no tileset has gid ", number);
  const auto& [first, node] = *std::prev(after);
  ASSIGN_OR_RETURN(Tileset* const tileset, OpenTileset(user.file, node));
  return tileset->Art(number - first, pictures_);
}

}  // namespace frameproof::tiled
