#include "server/engine/tasks/worker_pool.h"

#include <sched.h>

namespace frameproof {
namespace {

thread_local const WorkerPool* current_pool = nullptr;

}  // namespace

int AvailableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

WorkerPool::WorkerPool(int threads) : wakes_(threads) {
  idle_.reserve(threads);
  for (std::condition_variable& wake : wakes_) threads_.emplace_back([this, &wake] { Work(wake); });
}

WorkerPool::~WorkerPool() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  for (std::condition_variable& wake : wakes_) wake.notify_one();
  for (std::thread& thread : threads_) thread.join();
}

bool WorkerPool::IsCurrent() const { return current_pool == this; }

int64_t WorkerPool::waiting() {
  const std::scoped_lock lock(mutex_);
  return std::ssize(queues_[0]) + std::ssize(queues_[1]);
}

void WorkerPool::Enqueue(Queue queue, std::function<void()> task) {
  std::unique_lock lock(mutex_);
  queues_[static_cast<size_t>(queue)].push_back(std::move(task));
  if (idle_.empty()) return;
  std::condition_variable& wake = *idle_.back();
  idle_.pop_back();
  lock.unlock();
  wake.notify_one();
}

void WorkerPool::Work(std::condition_variable& wake) {
  current_pool = this;
  while (true) {
    std::unique_lock lock(mutex_);
    while (!stopping_ && queues_[0].empty() && queues_[1].empty()) {
      idle_.push_back(&wake);
      wake.wait(lock);
      // It may have woken unasked.
      std::erase(idle_, &wake);
    }
    if (!queues_[turn_ ^ 1].empty()) turn_ ^= 1;
    if (queues_[turn_].empty()) return;
    const std::function<void()> task = std::move(queues_[turn_].front());
    queues_[turn_].pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace frameproof
