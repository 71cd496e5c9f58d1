#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/formats/png/png_reader.h"

namespace frameproof {

inline constexpr Size kPlaydateScreen{400, 240};
inline constexpr Coord kPlaydateRowBytes = 52;

// The Playdate's frame buffer: 240 rows of 52 bytes, the last two FF. Refuses an image of another
// size, or with any colour but black and white.
absl::StatusOr<std::string> WritePlaydateFrame(const Image& image);

// Reads a picture, a raw Playdate frame with rows of 52 or 50 bytes, or the Playdate's reply to
// `screen`. A file with a picture's extension is never taken for a raw frame.
absl::Status ReadFrame(absl::string_view name, absl::string_view file, Fidelity fidelity,
                       Image& out);

}  // namespace frameproof
