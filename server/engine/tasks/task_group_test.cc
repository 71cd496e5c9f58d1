#include "server/engine/tasks/task_group.h"

#include <latch>

#include "gtest/gtest.h"

namespace frameproof {
namespace {

using Task = std::function<absl::StatusOr<int>()>;

absl::Status RunUntilStopped() {
  while (!ShouldStop()) std::this_thread::yield();
  return absl::OkStatus();
}

TEST(WorkerPoolTest, AFirstTaskPassesABacklogWithoutStarvingIt) {
  std::string order;
  std::latch queued(1);
  {
    std::latch started(1);
    WorkerPool pool(1);
    pool.Enqueue(WorkerPool::Queue::kLaterTasks, [&] {
      started.count_down();
      queued.wait();
    });
    started.wait();
    for (const char name : {'a', 'b', 'c'})
      pool.Enqueue(WorkerPool::Queue::kLaterTasks, [&order, name] { order += name; });
    for (const char name : {'1', '2'})
      pool.Enqueue(WorkerPool::Queue::kFirstTasks, [&order, name] { order += name; });
    queued.count_down();
  }
  EXPECT_EQ(order, "1a2bc");
}

TEST(TaskGroupTest, ResultsComeInOrderWithAtMostAWindowUnderWay) {
  WorkerPool pool(4);
  int started = 0;
  int finished = 0;
  const auto next = [&]() -> absl::StatusOr<Task> {
    EXPECT_LT(started - finished, 3);
    if (started == 500) return Task();
    return [&pool, number = started++] { return pool.IsCurrent() ? number : -1; };
  };
  const auto finish = [&](int number) {
    EXPECT_EQ(number, finished++);
    return absl::OkStatus();
  };
  EXPECT_TRUE(TaskGroup(pool, nullptr).RunInOrder(3, next, finish, [] { return false; }).ok());
  EXPECT_EQ(finished, 500);
}

TEST(TaskGroupTest, WhatAStoppedTaskReturnsIsDiscarded) {
  WorkerPool pool(1);
  EXPECT_TRUE(absl::IsCancelled(TaskGroup(pool, [] { return true; }).Run(RunUntilStopped)));
  const auto nested = [&] { return TaskGroup(pool, nullptr).Run(RunUntilStopped); };
  EXPECT_TRUE(absl::IsCancelled(TaskGroup(pool, [] { return true; }).Run(nested)));
  // The next tasks on that thread is not stopped.
  EXPECT_TRUE(TaskGroup(pool, nullptr)
                  .Run([] { return ShouldStop() ? Invalid("") : absl::OkStatus(); })
                  .ok());
}

TEST(TaskGroupTest, RunningOutOfMemoryIsAnErrorThatStopsTheOtherTasks) {
  WorkerPool pool(2);
  int started = 0;
  const auto next = [&]() -> absl::StatusOr<Task> {
    if (started++ == 0) return []() -> int { throw std::bad_alloc(); };
    return [] { return RunUntilStopped().raw_code(); };
  };
  EXPECT_TRUE(absl::IsResourceExhausted(
      TaskGroup(pool, nullptr)
          .RunInOrder(
              4, next, [](int /*result*/) { return absl::OkStatus(); }, [] { return false; })));
}

}  // namespace
}  // namespace frameproof
