#include "server/checks/compare/digest.h"

#include "renderer/base/sha256.h"

namespace frameproof {

namespace {

Sha256Hasher StartDigest(Size size) {
  Sha256Hasher hasher;
  for (const Coord side : {size.width, size.height}) {
    const uint32_t big_endian = __builtin_bswap32(side);
    hasher.Add(&big_endian, sizeof(big_endian));
  }
  return hasher;
}

void AddRows(const Image& image, Coord begin, Coord end, Sha256Hasher& hasher) {
  const Coord width = image.size().width;
  Buffer<Color> scratch;
  Buffer<Color> swapped;
  swapped.Reserve(width);
  for (Coord y = begin; y < end; ++y) {
    ActiveKernels().swap_bytes(swapped.data(), image.Row({0, y}, width, scratch), width);
    hasher.Add(swapped.data(), 4 * width);
  }
}

std::string FinishDigest(const Image& image, Coord rows_done, Sha256Hasher hasher) {
  AddRows(image, rows_done, image.size().height, hasher);
  return hasher.Finish();
}

}  // namespace

std::string Digest(const Image& image) { return FinishDigest(image, 0, StartDigest(image.size())); }

std::pair<std::string, std::string> Digests(const Image& a, const Image& b, Coord equal_rows) {
  if (a.size() != b.size()) return {Digest(a), Digest(b)};
  Sha256Hasher shared = StartDigest(a.size());
  AddRows(a, 0, equal_rows, shared);
  return {FinishDigest(a, equal_rows, shared), FinishDigest(b, equal_rows, shared)};
}

}  // namespace frameproof
