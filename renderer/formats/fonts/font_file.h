#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "renderer/base/file_reader.h"
#include "renderer/formats/fonts/atlas.h"
#include "renderer/text/font.h"

namespace frameproof {

struct FontOptions {
  // For a grid atlas, which needs at least a cell size.
  AtlasOptions atlas;
  bool proportional = false;
};

// Loads a font of any supported format, which it tells from the content. Errors name the file.
absl::StatusOr<Font> LoadFont(const std::string& name, const FontOptions& options,
                              const FileReader& read);

}  // namespace frameproof
