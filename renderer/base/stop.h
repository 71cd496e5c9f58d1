#pragma once

#include <atomic>

namespace frameproof {

// Lets whoever runs this thread abandon its work. Long loops ask, and end early. What they leave is
// then incomplete, and whoever raised the flag must discard it.
inline thread_local const std::atomic<bool>* stop_flag = nullptr;

inline bool ShouldStop() {
  return stop_flag != nullptr && stop_flag->load(std::memory_order_relaxed);
}

}  // namespace frameproof
