#include "server/checks/compare/digest.h"

#include "renderer/base/sha256.h"

namespace frameproof {

std::string Digest(const Image& image) {
  const Size size = image.size();
  Sha256Hasher hasher;
  for (const Coord side : {size.width, size.height}) {
    const uint32_t big_endian = __builtin_bswap32(side);
    hasher.Add(&big_endian, sizeof(big_endian));
  }
  Buffer<Color> scratch;
  Buffer<Color> swapped;
  swapped.Reserve(size.width);
  for (Coord y = 0; y < size.height; ++y) {
    ActiveKernels().swap_bytes(swapped.data(), image.Row({0, y}, size.width, scratch), size.width);
    hasher.Add(swapped.data(), 4 * size.width);
  }
  return hasher.Finish();
}

}  // namespace frameproof
