#pragma once

#include <algorithm>
#include <functional>
#include "server/engine/tasks/worker_pool.h"

namespace frameproof {

// Calls work(i) for each i below `count` on a pool of its own, and returns when all are done. The
// calls start in order.
inline void ParallelFor(size_t count, const std::function<void(size_t)>& work,
                        size_t threads = AvailableCores()) {
  if (count == 1) return work(0);
  WorkerPool pool(static_cast<int>(std::min(count, threads)));
  for (size_t i = 0; i < count; ++i)
    pool.Enqueue(WorkerPool::Queue::kLaterTasks, [&work, i] { work(i); });
}

}  // namespace frameproof
