#include "renderer/onebit/row_mask.h"

#include <bit>

namespace frameproof {

void RowMask::Reset(Coord height) {
  height_ = height;
  words_.assign(CeilDiv(height, 64), 0);
}

void RowMask::Insert(Coord y) {
  if (y >= 0 && y < height_) words_[y >> 6] |= uint64_t{1} << (y & 63);
}

Coord RowMask::count() const {
  Coord count = 0;
  for (const uint64_t word : words_) count += std::popcount(word);
  return count;
}

std::vector<RowRun> RowMask::Runs() const {
  std::vector<RowRun> runs;
  ForEachRun([&](RowRun run) { runs.push_back(run); });
  return runs;
}

void ChangedRows(const Bitmap& before, const Bitmap& after, RowMask& out) {
  const Coord height = after.size().height;
  out.Reset(height);
  if (before.size() != after.size()) {
    for (Coord y = 0; y < height; ++y) out.Insert(y);
    return;
  }
  for (Coord strip = 0; strip < after.strip_count(); ++strip) {
    const uint64_t* a = before.Strip(strip);
    const uint64_t* b = after.Strip(strip);
    if (std::equal(a, a + height, b)) continue;
    for (Coord y = 0; y < height; ++y) {
      if (a[y] != b[y]) out.Insert(y);
    }
  }
}

}  // namespace frameproof
