#pragma once

#include "absl/strings/string_view.h"
#include "renderer/text/font.h"

namespace frameproof {

// The font that text has unless it names another.
inline constexpr absl::string_view kDefaultFont = "6x8";

// Null if there is none of that name. Fonts live as long as the process.
const Font* BuiltInFont(absl::string_view name);

}  // namespace frameproof
