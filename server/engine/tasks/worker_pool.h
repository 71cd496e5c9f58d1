#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace frameproof {

// The processors that this process may run on.
int AvailableCores();

// A fixed number of threads. Requests use it through a TaskGroup.
class WorkerPool {
 public:
  // The threads take from the two queues in turn, so a request's first task waits behind no
  // sweep's backlog, and a flood of small requests stops no sweep.
  enum class Queue : uint8_t { kFirstTasks, kLaterTasks };

  explicit WorkerPool(int threads);
  // Finishes the tasks that it has.
  ~WorkerPool();

  int size() const { return static_cast<int>(threads_.size()); }
  // Whether the caller is one of its threads.
  bool IsCurrent() const;
  int64_t waiting();

  void Enqueue(Queue queue, std::function<void()> task);

 private:
  void Work(std::condition_variable& wake);

  std::mutex mutex_;
  // One for each thread.
  std::vector<std::condition_variable> wakes_;
  // The thread that slept last is woken first, since its caches are still warm.
  std::vector<std::condition_variable*> idle_;
  std::array<std::deque<std::function<void()>>, 2> queues_;
  size_t turn_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace frameproof
