#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/pixels/color.h"

namespace frameproof {

// Reads a GIMP palette, a list of RRGGBB lines, or the visible colours of a PNG, by content.
// Errors start with `name`, and the line if there is one.
absl::StatusOr<std::vector<Color>> ReadPaletteFile(absl::string_view name, absl::string_view file);

}  // namespace frameproof
