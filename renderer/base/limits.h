#pragma once

#include <cstdint>

#include "renderer/base/field_path.h"

// Every limit on input. Each is the most that is allowed. docs/api.md lists them for users.
namespace frameproof::limits {

inline constexpr int64_t kImageSide = 16384;
// A side of a PNG that sprites, tiles or glyphs are cut from.
inline constexpr int64_t kAssetSide = 1'000'000;
inline constexpr int64_t kImagePixels = int64_t{64} << 20;
// The pixels of all of one scene's decoded sheets and fonts together.
inline constexpr int64_t kScenePixels = int64_t{128} << 20;
inline constexpr int64_t kFileBytes = int64_t{64} << 20;
// The size of the files that one call to the daemon needs at once.
inline constexpr int64_t kUploadBytes = int64_t{512} << 20;
inline constexpr int64_t kOperations = 100'000;
inline constexpr int64_t kLayers = 1000;
// The length of each list of regions, layers or claims in a request.
inline constexpr int64_t kRegions = 1000;
inline constexpr int64_t kWorldSide = 4096;
inline constexpr int64_t kCoordinate = int64_t{1} << 30;
inline constexpr int64_t kTick = (int64_t{1} << 31) - 1;
inline constexpr int64_t kTextBytes = int64_t{1} << 20;
// The cells of all of one scene's glyph buffers together.
inline constexpr int64_t kGlyphCells = int64_t{1} << 22;
// The frames of all of one scene's animations together.
inline constexpr int64_t kPoses = int64_t{1} << 20;
inline constexpr int64_t kTableCells = 2'000'000;
inline constexpr int kNesting = 100;
inline constexpr int64_t kFrames = 100'000'000;
inline constexpr int64_t kGoldens = 100'000;
// The size of a scene file that the daemon parses. Parsed, it takes many times as much room.
inline constexpr int64_t kSceneTextBytes = int64_t{1} << 20;
// The frames of one published run, and the size of its report.
inline constexpr int64_t kRunFrames = 1'000'000;
inline constexpr int64_t kRunBytes = int64_t{256} << 20;
// Cells times seeds, in one request. Ticks are free: see Valley.
inline constexpr int64_t kWorldWork = int64_t{1} << 32;

}  // namespace frameproof::limits

namespace frameproof {

// InvalidArgument, naming `field`, unless low <= value <= high.
inline absl::Status CheckRange(absl::string_view field, int64_t value, int64_t low, int64_t high) {
  if (value >= low && value <= high) return absl::OkStatus();
  return InvalidField(field, value, " is outside the limit of ", low, " to ", high);
}

inline absl::Status CheckImageSize(int64_t width, int64_t height,
                                   int64_t side = limits::kImageSide) {
  RETURN_IF_ERROR(CheckRange("width", width, 1, side));
  RETURN_IF_ERROR(CheckRange("height", height, 1, side));
  if (width * height <= limits::kImagePixels) return absl::OkStatus();
  return Invalid(width, "x", height, " is past the limit of ", limits::kImagePixels, " pixels");
}

}  // namespace frameproof
