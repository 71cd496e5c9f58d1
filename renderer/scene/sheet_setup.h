#pragma once

#include "renderer/scene/assets.h"

namespace frameproof {

// A sheet's pixels and frames, from a file or from the message itself. Errors carry the field at
// fault.
absl::StatusOr<SpriteSheet> ReadSheet(const pb::Sheet& message, const FileReader& read,
                                      const Assets& assets);

}  // namespace frameproof
