#pragma once

#include <cstdint>
#include <cstdlib>

#include "renderer/pixels/geometry.h"

namespace frameproof {

// What one of PNG's filters 1 to 4 expects row[x] to be, in pixels of `step` bytes.
inline int PngPrediction(const uint8_t* row, const uint8_t* above, Coord x, int step, int filter) {
  const int left = x >= step ? row[x - step] : 0;
  const int up = above[x];
  if (filter < 4) return filter == 1 ? left : filter == 2 ? up : (left + up) / 2;
  const int corner = x >= step ? above[x - step] : 0;
  const int to_left = std::abs(up - corner);
  const int to_up = std::abs(left - corner);
  const int to_corner = std::abs(left + up - 2 * corner);
  return to_left <= to_up && to_left <= to_corner ? left : to_up <= to_corner ? up : corner;
}

}  // namespace frameproof
