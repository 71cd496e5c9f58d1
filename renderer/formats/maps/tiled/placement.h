#pragma once

#include <optional>

#include "renderer/formats/maps/tiled/tileset.h"
#include "renderer/maps/tile.h"

namespace frameproof::tiled {

// Where a map puts a tile, which need not be on whole pixels.
struct Placement {
  // The top left corner and the size, before any turn.
  RealPoint at;
  RealPoint size;
  // A gid's flags.
  uint32_t flips = 0;
  // Clockwise, around `pivot`.
  int quarter_turns = 0;
  RealPoint pivot;
  Color tint = kWhite;
  // The left edge of the whole map's picture, if `at` is in map pixels.
  std::optional<Coord> left_edge;
};

// Settles placements on whole pixels at load time, so that drawing needs only integers.
class Placer {
 public:
  // Borrows `pictures`.
  explicit Placer(Pictures& pictures) : pictures_(pictures) {}

  absl::StatusOr<Tile> Place(const TileArt& art, const Placement& placement);

  Budget& sprites() { return sprites_; }

 private:
  absl::StatusOr<PlacedSprite> PlaceFrame(const Picture& picture, const TileStyle& style,
                                          const Placement& placement);

  Pictures& pictures_;
  Budget sprites_{"sprites", kMapSprites};
  Budget samples_{"scaled rows and columns", limits::kScenePixels};
};

}  // namespace frameproof::tiled
