#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/text/font.h"

// The fonts that FreeType reads for us: BDF, PCF, TrueType, OpenType and its bitmap-only kind.
namespace frameproof {

// Recognises all of them but BDF, which is text: see bdf.h.
bool IsFreeTypeFont(absl::string_view file);

// Draws every character in one bit, at `size` pixels to the em. A bitmap font must have that size,
// or only one if `size` is 0. Kerning comes from the GPOS table, or else from "kern". Refuses an
// encoding that it can't turn into Unicode. Of a collection, it reads the first font.
absl::StatusOr<Font> ReadWithFreeType(absl::string_view file, Coord size);

}  // namespace frameproof
