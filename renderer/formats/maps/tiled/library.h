#pragma once

#include <map>
#include <string>

#include "renderer/formats/maps/tiled/tileset.h"

namespace frameproof::tiled {

// A map or a template: a file whose gids refer to its own list of tilesets.
struct TileUser {
  std::string file;
  Document document;
  // By first gid.
  std::map<int64_t, Node> tilesets;
};

// The files that one map draws on. Each is read once, when first needed. Results are borrowed.
class Library {
 public:
  // Borrows `read`.
  explicit Library(const FileReader& read) : read_(read), pictures_(read) {}

  // `kind` is "map" or "template". Errors name the file.
  absl::StatusOr<const TileUser*> Open(const std::string& name, const char* kind);

  // The flags in `gid` are ignored.
  absl::StatusOr<const TileArt*> Art(const TileUser& user, uint32_t gid);

  Pictures& pictures() { return pictures_; }

 private:
  absl::StatusOr<Tileset*> OpenTileset(std::string file, Node node);

  const FileReader& read_;
  Pictures pictures_;
  std::map<std::pair<std::string, std::string>, TileUser> users_;
  std::map<std::string, Document> tileset_files_;
  std::map<Node, Tileset> tilesets_;
};

}  // namespace frameproof::tiled
