#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/pixels/geometry.h"

// The parts of a TrueType or OpenType font that FreeType leaves to its caller.
namespace frameproof {

inline constexpr int64_t kMaxKerningPairs = int64_t{1} << 22;

// An error if a table runs past the end of the file. FreeType would load the font without it.
absl::Status CheckTablesAreWhole(absl::string_view file);

// In pixels, by the numbers of the two glyphs.
using GlyphKerning = absl::flat_hash_map<std::pair<uint32_t, uint32_t>, Coord>;

// The pairs among `glyphs`, which are in order, that the "kern" feature of a GPOS table moves by a
// pixel or more. Where scripts disagree, Latin stands. Rules that depend on context are left out.
absl::StatusOr<GlyphKerning> ReadGposKerning(absl::string_view table,
                                             std::span<const uint32_t> glyphs,
                                             const std::function<Coord(int16_t units)>& to_pixels);

}  // namespace frameproof
