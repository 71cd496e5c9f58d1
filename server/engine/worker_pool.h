#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "renderer/base/status.h"

namespace frameproof {

// The processors that this process may run on.
int AvailableCores();

// A fixed number of threads that take tasks in the order given.
class WorkerPool {
 public:
  explicit WorkerPool(int threads);
  // Finishes the tasks that it has.
  ~WorkerPool();

  int size() const { return static_cast<int>(threads_.size()); }

  template <typename Task>
  auto Submit(Task task) {
    auto packaged = std::make_shared<std::packaged_task<decltype(task())()>>(std::move(task));
    auto result = packaged->get_future();
    Enqueue([packaged] { (*packaged)(); });
    return result;
  }

  // For each i from 0 to count - 1: start(i) gives a task, the pool runs it, and finish(result)
  // takes what it returns. `start` and `finish` run on the calling thread, in order, and either's
  // error ends it all. At most `window` tasks are under way, which bounds memory and lets other
  // callers' tasks in between. `done` may end it early.
  template <typename Start, typename Finish, typename Done>
  absl::Status RunInOrder(int64_t count, int64_t window, Start start, Finish finish, Done done) {
    std::deque<decltype(Submit(*start(0)))> running;
    const auto run = [&]() -> absl::Status {
      for (int64_t next = 0; (next < count || !running.empty()) && !done(); running.pop_front()) {
        for (; next < count && std::ssize(running) < window; ++next) {
          ASSIGN_OR_RETURN(auto task, start(next));
          running.push_back(Submit(std::move(task)));
        }
        RETURN_IF_ERROR(finish(running.front().get()));
      }
      return absl::OkStatus();
    };
    absl::Status status = run();
    // Tasks borrow from the caller.
    for (const auto& task : running) {
      if (task.valid()) task.wait();
    }
    return status;
  }

 private:
  void Enqueue(std::function<void()> task);
  void Work();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> tasks_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace frameproof
