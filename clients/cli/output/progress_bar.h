#pragma once

#include <chrono>
#include <cstdint>

namespace frameproof {

// A bar on standard error, if that is a terminal and the work takes a while.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  // Erases it.
  ~ProgressBar();

  // Both count frames. For one thread at a time.
  void Show(int64_t done, int64_t total);

 private:
  using Clock = std::chrono::steady_clock;

  const bool enabled_;
  const Clock::time_point start_ = Clock::now();
  Clock::time_point last_drawn_ = start_;
};

}  // namespace frameproof
