#include "server/checks/claims/frame_set.h"

#include <algorithm>
#include <iterator>

namespace frameproof {

void FrameSet::Add(int64_t begin, int64_t end) {
  auto next = runs_.upper_bound(begin);
  const bool extends = next != runs_.begin() && std::prev(next)->second >= begin;
  int64_t& run_end = (extends ? std::prev(next) : runs_.emplace_hint(next, begin, begin))->second;
  for (; next != runs_.end() && next->first <= end; next = runs_.erase(next)) {
    size_ -= next->second - next->first;
    end = std::max(end, next->second);
  }
  size_ += std::max<int64_t>(end - run_end, 0);
  run_end = std::max(run_end, end);
}

void FrameSet::Add(const FrameSet& other) {
  for (const auto& [begin, end] : other.runs_) Add(begin, end);
}

int64_t FrameSet::FirstMissing(int64_t from) const {
  const auto next = runs_.upper_bound(from);
  return next == runs_.begin() ? from : std::max(from, std::prev(next)->second);
}

}  // namespace frameproof
