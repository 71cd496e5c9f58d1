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
  // Pixels to the em. A scalable font needs it, and it picks among a bitmap font's sizes.
  Coord size = 0;
  // The name of a picture to use in place of a BMFont's or a Playdate font's own.
  std::string image;
};

// Loads a font of any supported format, which it tells from the content, gzipped or not.
// Errors name the file.
absl::StatusOr<Font> LoadFont(const std::string& name, const FontOptions& options,
                              const FileReader& read);

}  // namespace frameproof
