#pragma once

#include <map>
#include <string>
#include <vector>

#include "renderer/formats/maps/document.h"
#include "renderer/formats/maps/pictures.h"
#include "renderer/maps/map_layer.h"

namespace frameproof::tiled {

// How a tileset's tiles are placed.
struct TileStyle {
  Point offset;
  // The point of an object that is at its position, as fractions of its size.
  RealPoint anchor;
  // In tile layers, a tile takes its cell's size.
  bool fits_grid = false;
  bool keeps_aspect = false;
};

// One tile of a tileset.
struct TileArt {
  struct Frame {
    Picture picture;
    int64_t milliseconds = 0;
  };

  // Frames of other sizes are scaled to this one.
  Size size;
  TileStyle style;
  std::vector<Frame> frames;
};

// Images are read when a tile needs them, so those that never show can't stop a map from loading.
class Tileset {
 public:
  // Borrows `node`, which is in the file `file`.
  static absl::StatusOr<Tileset> Read(const std::string& file, Node node);

  // Borrowed from the tileset. Errors name the tileset.
  absl::StatusOr<const TileArt*> Art(int64_t id, Pictures& pictures);

 private:
  absl::StatusOr<TileArt> ReadArt(int64_t id, Pictures& pictures);
  absl::StatusOr<Picture> PictureOf(int64_t id, Pictures& pictures);
  absl::StatusOr<Picture> CutFromGrid(int64_t id, Pictures& pictures) const;
  absl::StatusOr<Picture> CutFromCollection(int64_t id, Pictures& pictures) const;

  std::string file_;
  Node node_;
  TileStyle style_;
  std::map<int64_t, Node> tiles_;
  std::map<int64_t, Picture> pictures_;
  std::map<int64_t, TileArt> art_;
};

}  // namespace frameproof::tiled
