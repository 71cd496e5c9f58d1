#pragma once

#include <atomic>

namespace frameproof {

// Cancels the work of one thread. Whoever runs the thread points this at a flag, and sets the flag
// to cancel. Long loops call ShouldStop and end early, so the caller must then discard their
// results.
inline thread_local const std::atomic<bool>* stop_flag = nullptr;

inline bool ShouldStop() {
  return stop_flag != nullptr && stop_flag->load(std::memory_order_relaxed);
}

}  // namespace frameproof
