#pragma once

#include <cstdint>

#include "renderer/pixels/surface.h"

namespace frameproof {

// Filters each row in the way that leaves its bytes nearest to 0, which suits smooth pictures, and
// names the way in to[y][-1]. `size` is in bytes, and a pixel has `step` of them.
void FilterAdaptively(Rows<uint8_t> to, Rows<const uint8_t> from, Size size, int step);

}  // namespace frameproof
