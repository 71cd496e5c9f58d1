#include "server/engine/worker_pool.h"

#include <sched.h>

namespace frameproof {
namespace {

thread_local const WorkerPool* current_pool = nullptr;

}  // namespace

int AvailableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

WorkerPool::WorkerPool(int threads) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { Work(); });
}

WorkerPool::~WorkerPool() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

bool WorkerPool::IsCurrent() const { return current_pool == this; }

int64_t WorkerPool::waiting() {
  const std::scoped_lock lock(mutex_);
  return std::ssize(queues_[0]) + std::ssize(queues_[1]);
}

void WorkerPool::Enqueue(Queue queue, std::function<void()> task) {
  {
    const std::scoped_lock lock(mutex_);
    queues_[static_cast<size_t>(queue)].push_back(std::move(task));
  }
  wake_.notify_one();
}

void WorkerPool::Work() {
  current_pool = this;
  while (true) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return stopping_ || !queues_[0].empty() || !queues_[1].empty(); });
    if (!queues_[turn_ ^ 1].empty()) turn_ ^= 1;
    if (queues_[turn_].empty()) return;
    const std::function<void()> task = std::move(queues_[turn_].front());
    queues_[turn_].pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace frameproof
