#pragma once

#include "absl/strings/string_view.h"
#include "renderer/formats/sprites/sprite_sheet.h"

namespace frameproof {

// Reads the JSON that Aseprite exports with a sheet, and the PNG that it names. `file` is the
// content of `name`.
absl::StatusOr<SpriteSheet> ReadAseprite(const std::string& name, absl::string_view file,
                                         const FileReader& read);

}  // namespace frameproof
