#include "renderer/maps/map_layer.h"

#include <map>

namespace frameproof {

void MapLayer::Prepare(const AddSheet& add_sheet) {
  std::map<std::pair<const Sheet*, Color>, const IndexTable*> tables;
  for (Tile& tile : tiles_) {
    for (Tile::Frame& frame : tile.frames()) {
      Sprite& sprite = frame.placed.sprite;
      const auto [table, is_new] = tables.try_emplace({sprite.sheet, sprite.tint});
      if (is_new) table->second = add_sheet(*frame.placed.sheet, sprite.tint);
      sprite.tinted_indices = table->second;
    }
  }
}

}  // namespace frameproof
