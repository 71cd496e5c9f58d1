#pragma once

#include <cstdint>
#include <map>

namespace frameproof {

// A set of frames' indices, kept as runs, so that a whole sweep takes no more room than one frame.
class FrameSet {
 public:
  void Add(int64_t index) { Add(index, index + 1); }
  void Add(const FrameSet& other);

  int64_t size() const { return size_; }
  bool Contains(int64_t index) const { return FirstMissing(index) != index; }
  // Requires a set that isn't empty.
  int64_t first() const { return runs_.begin()->first; }
  // The lowest index from `from` on that is not in the set.
  int64_t FirstMissing(int64_t from) const;

 private:
  void Add(int64_t begin, int64_t end);

  // Each run's beginning and end. No two touch.
  std::map<int64_t, int64_t> runs_;
  int64_t size_ = 0;
};

}  // namespace frameproof
