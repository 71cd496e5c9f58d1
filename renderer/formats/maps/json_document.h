#pragma once

#include <pugixml.hpp>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace frameproof::tiled {

// Fills `out` with what Tiled would have saved as XML, so that one reader serves both formats.
// Keeps only what can affect the picture. The root is a `kind` unless the file says otherwise.
absl::Status TranslateJson(absl::string_view file, const char* kind, pugi::xml_document& out);

}  // namespace frameproof::tiled
