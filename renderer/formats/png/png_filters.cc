#include "renderer/formats/png/png_filters.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <vector>

#include "renderer/pixels/png_prediction.h"

namespace frameproof {

void FilterAdaptively(Rows<uint8_t> to, Rows<const uint8_t> from, Size size, int step) {
  const std::vector<uint8_t> zeros(size.width);
  std::vector<uint8_t> tried(size.width);
  for (Coord y = 0; y < size.height; ++y) {
    const uint8_t* row = from[y];
    const uint8_t* above = y > 0 ? from[y - 1] : zeros.data();
    int64_t least = std::numeric_limits<int64_t>::max();
    for (const int filter : {2, 1, 4, 3}) {
      int64_t sum = 0;
      for (Coord x = 0; x < size.width && sum < least; ++x) {
        tried[x] = row[x] - PngPrediction(row, above, x, step, filter);
        sum += std::abs(static_cast<int8_t>(tried[x]));
      }
      if (sum >= least) continue;
      least = sum;
      to[y][-1] = filter;
      std::ranges::copy(tried, to[y]);
    }
  }
}

}  // namespace frameproof
