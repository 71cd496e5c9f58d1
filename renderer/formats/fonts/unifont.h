#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/text/font.h"

// GNU Unifont's .hex: a line of CODEPOINT:BITMAP for each glyph, 16 rows of 8, 16, 24 or 32 pixels.
namespace frameproof {

bool IsUnifont(absl::string_view file);

// Skips blank lines, and those that start with "#". Errors start with "name:line: ".
absl::StatusOr<Font> ReadUnifont(absl::string_view name, absl::string_view file);

}  // namespace frameproof
