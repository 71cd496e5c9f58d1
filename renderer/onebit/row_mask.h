#pragma once

#include <vector>

#include "renderer/pixels/bitmap.h"

namespace frameproof {

// Rows `first` to `last`, both included, as the Playdate's markUpdatedRows takes them.
struct RowRun {
  Coord first = 0;
  Coord last = 0;

  friend bool operator==(RowRun, RowRun) = default;
};

// A set of a frame's rows. Rows outside the frame are ignored.
class RowMask {
 public:
  RowMask() = default;
  explicit RowMask(Coord height) { Reset(height); }

  // Empties it. Allocates only to grow.
  void Reset(Coord height);
  void Insert(Coord y);

  bool Contains(Coord y) const {
    return y >= 0 && y < height_ && (words_[y >> 6] >> (y & 63) & 1) != 0;
  }
  Coord count() const;
  bool empty() const { return count() == 0; }

  // Each goes from the top down: visit(Coord) for each row, or visit(RowRun) for each longest run.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (Coord y = 0; y < height_; ++y) {
      if (Contains(y)) visit(y);
    }
  }
  template <typename Visit>
  void ForEachRun(Visit visit) const {
    Coord first = 0;
    ForEach([&](Coord y) {
      if (!Contains(y - 1)) first = y;
      if (!Contains(y + 1)) visit(RowRun{first, y});
    });
  }
  std::vector<RowRun> Runs() const;

 private:
  Coord height_ = 0;
  std::vector<uint64_t> words_;
};

// Makes `out` the rows of `after` that differ from `before`: all of them, if the sizes differ.
void ChangedRows(const Bitmap& before, const Bitmap& after, RowMask& out);

}  // namespace frameproof
