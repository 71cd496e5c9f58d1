#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include "server/engine/tasks/worker_pool.h"

namespace frameproof {

// Calls work(i) for each i below `count` on a pool of its own, and returns when all are done. The
// calls start in order.
inline void ParallelFor(size_t count, const std::function<void(size_t)>& work,
                        size_t threads = AvailableCores()) {
  if (count == 1) return work(0);
  std::atomic<size_t> next = 0;
  WorkerPool pool(static_cast<int>(std::min(count, threads)));
  for (int thread = 0; thread < pool.size(); ++thread) {
    pool.Enqueue(WorkerPool::Queue::kLaterTasks, [&] {
      for (size_t i = 0; (i = next++) < count;) work(i);
    });
  }
}

}  // namespace frameproof
