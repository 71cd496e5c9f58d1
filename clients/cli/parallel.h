#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

#include "server/engine/tasks/worker_pool.h"

namespace frameproof {

// Calls work(i) for each i below `count`.
inline void InParallel(size_t count, const std::function<void(size_t)>& work,
                       size_t threads = AvailableCores()) {
  std::atomic<size_t> next = 0;
  const auto take = [&] {
    for (size_t i = 0; (i = next++) < count;) work(i);
  };
  std::vector<std::jthread> others;
  for (size_t i = 1; i < std::min(count, threads); ++i) others.emplace_back(take);
  take();
}

}  // namespace frameproof
