#pragma once

#include "absl/strings/match.h"
#include "renderer/formats/sprites/sprite_sheet.h"

namespace frameproof {

inline bool IsGdxAtlas(absl::string_view name) {
  return absl::EndsWithIgnoreCase(name, ".atlas") || absl::EndsWithIgnoreCase(name, ".atlas.txt") ||
         absl::EndsWithIgnoreCase(name, ".pack");
}

// Reads libGDX's text atlas, old or new, and its pages. Each region is a frame, and its name a tag;
// regions that share a name go by their index. `file` is the content of `name`. `image` may be
// empty.
absl::StatusOr<SpriteSheet> ReadGdxAtlas(const std::string& name, absl::string_view file,
                                         const std::string& image, const FileReader& read);

}  // namespace frameproof
