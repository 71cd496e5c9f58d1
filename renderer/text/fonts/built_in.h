#pragma once

#include <span>

#include "absl/strings/string_view.h"
#include "renderer/text/font.h"

namespace frameproof {

// The font that text has unless it names another.
inline constexpr absl::string_view kDefaultFont = "6x8";

// The one made for glyph buffers: a Playdate's screen holds 50 by 15 of its cells.
inline constexpr absl::string_view kCellFont = "8x16";

// The names that BuiltInFont knows, smallest font first.
std::span<const absl::string_view> BuiltInFontNames();

// Null if there is none of that name. Fonts live as long as the process.
const Font* BuiltInFont(absl::string_view name);

// The same font, as a copy that the caller may change. Requires one of BuiltInFontNames.
Font LoadBuiltInFont(absl::string_view name);

}  // namespace frameproof
