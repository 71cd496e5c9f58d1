#include "renderer/formats/png/png_filters.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "renderer/pixels/kernels.h"

namespace frameproof {

void FilterAdaptively(Rows<uint8_t> to, Rows<const uint8_t> from, Size size, int step) {
  Buffer<uint8_t> zeros;
  Buffer<uint8_t> tried;
  zeros.Reserve(size.width);
  tried.Reserve(size.width);
  std::fill_n(zeros.data(), size.width, 0);
  for (Coord y = 0; y < size.height; ++y) {
    const uint8_t* above = y > 0 ? from[y - 1] : zeros.data();
    int64_t least = std::numeric_limits<int64_t>::max();
    for (const int filter : {2, 1, 4, 3}) {
      const int64_t sum =
          ActiveKernels().filter(tried.data(), from[y], above, size.width, step, filter);
      if (sum >= least) continue;
      least = sum;
      to[y][-1] = filter;
      std::copy_n(tried.data(), size.width, to[y]);
    }
  }
}

}  // namespace frameproof
