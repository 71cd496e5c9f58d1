#pragma once

#include <chrono>
#include <future>

#include "absl/cleanup/cleanup.h"
#include "renderer/base/status.h"
#include "renderer/base/stop.h"
#include "server/engine/tasks/memory_account.h"
#include "server/engine/tasks/worker_pool.h"

namespace frameproof {

// Says whether the caller has stopped waiting. Null means never.
using Cancelled = std::function<bool()>;

inline absl::Status CallCancelled() { return absl::CancelledError("the call was cancelled"); }

inline absl::Status OutOfMemory() {
  return absl::ResourceExhaustedError("there isn't enough memory");
}

// Gives what work() returns, a Status or a StatusOr.
template <typename Work>
std::invoke_result_t<Work&> UnlessOutOfMemory(Work&& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return OutOfMemory();
  }
}

// One request's work on a pool, for one thread to use. Tasks return a Status or a StatusOr, and may
// borrow from the caller, since no method returns while one is running. A group that is begun
// inside a task runs its own tasks there and then.
class TaskGroup {
 public:
  TaskGroup(WorkerPool& pool, Cancelled cancelled)
      : pool_(pool), cancelled_(std::move(cancelled)) {}

  // For work that takes less time than handing it over. It can't then be cancelled.
  void set_runs_here(bool runs_here) { runs_here_ = runs_here; }
  int threads() const { return pool_.size(); }

  template <typename Task>
  auto Run(Task task) {
    auto result = Submit(std::move(task));
    const absl::Cleanup outlive = [&] {
      if (result.valid()) result.wait();
    };
    return Await(result);
  }

  // Gives the first task's error, or else the second's.
  template <typename First, typename Second>
  absl::Status RunBoth(First first, Second second) {
    std::future<absl::Status> other = Submit(std::move(second));
    const absl::Cleanup outlive = [&] {
      if (other.valid()) other.wait();
    };
    RETURN_IF_ERROR(Run(std::move(first)));
    return Await(other);
  }

  // next() gives a task as a StatusOr<std::function>, or an empty one at the end. finish(result)
  // takes what each returns. Both run on the calling thread, in order, and either's error ends it
  // all, as does done(). At most `window` tasks are under way, which bounds memory; finish may
  // change it.
  template <typename Next, typename Finish, typename Done>
  absl::Status RunInOrder(const int64_t& window, Next next, Finish finish, Done done) {
    std::deque<decltype(Submit(*next()))> running;
    const absl::Cleanup abandon = [&] {
      const bool was_stopped = stop_.exchange(true);
      for (const auto& task : running) {
        if (task.valid()) task.wait();
      }
      stop_ = was_stopped;
    };
    for (bool more = true; !done(); running.pop_front()) {
      while (more && std::ssize(running) < window) {
        ASSIGN_OR_RETURN(auto task, next());
        more = task != nullptr;
        if (more) running.push_back(Submit(std::move(task)));
      }
      if (running.empty()) break;
      ASSIGN_OR_RETURN(auto result, Await(running.front()));
      RETURN_IF_ERROR(finish(std::move(result)));
    }
    return absl::OkStatus();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kBetweenChecks{10};

  template <typename Task, typename Result = std::invoke_result_t<Task>>
  std::future<Result> Submit(Task task) {
    auto packaged = std::make_shared<std::packaged_task<Result()>>(
        [task = std::move(task), account = MemoryAccount::current]() mutable -> Result {
          const MemoryAccount::Use use(account);
          // So that what it holds is freed to that account too.
          Task own = std::move(task);
          return ShouldStop() ? Result(CallCancelled()) : UnlessOutOfMemory(own);
        });
    std::future<Result> result = packaged->get_future();
    if (runs_here_ || pool_.IsCurrent()) {
      (*packaged)();
      return result;
    }
    pool_.Enqueue(std::exchange(queue_, WorkerPool::Queue::kLaterTasks), [packaged, stop = &stop_] {
      stop_flag = stop;
      (*packaged)();
      stop_flag = nullptr;
    });
    return result;
  }

  template <typename Result>
  Result Await(std::future<Result>& result) {
    while (cancelled_ && !stop_) {
      if (Clock::now() < next_check_ && result.wait_until(next_check_) == std::future_status::ready)
        break;
      next_check_ = Clock::now() + kBetweenChecks;
      stop_ = cancelled_();
    }
    Result value = result.get();
    // A task that was stopped may have left a frame half drawn.
    if (stop_ || ShouldStop()) return CallCancelled();
    return value;
  }

  WorkerPool& pool_;
  Cancelled cancelled_;
  bool runs_here_ = false;
  WorkerPool::Queue queue_ = WorkerPool::Queue::kFirstTasks;
  Clock::time_point next_check_ = Clock::now() + kBetweenChecks;
  std::atomic<bool> stop_ = false;
};

}  // namespace frameproof
