#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/base/file_reader.h"
#include "renderer/maps/tile_map.h"

namespace frameproof {

// Whether `file` looks like a Tiled map, in TMX or JSON. It parses nothing.
bool IsTiledMap(absl::string_view file);

// Reads an orthogonal map, and those of its tilesets, templates and images that show. Refuses what
// would show but can't be drawn. Errors name the file, the layer and the cause.
absl::StatusOr<TileMap> LoadTiledMap(const std::string& name, const FileReader& read);

}  // namespace frameproof
