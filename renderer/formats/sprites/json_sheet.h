#pragma once

#include "absl/strings/string_view.h"
#include "renderer/formats/sprites/sprite_sheet.h"

namespace frameproof {

// Reads the JSON that Aseprite or TexturePacker exports with a sheet, and its pictures. In a sheet
// with no tags, each frame's name is one. `file` is the content of `name`. `image` may be empty.
absl::StatusOr<SpriteSheet> ReadJsonSheet(const std::string& name, absl::string_view file,
                                          const std::string& image, const FileReader& read);

}  // namespace frameproof
