#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

namespace frameproof {

// The limit on calls at once, and how long one may hold its slot while it waits for its client. Any
// number of threads may use it.
class Slots {
 public:
  // One wait for a client to send or take a message, for one thread to use.
  class Wait {
   public:
    explicit Wait(Slots& slots) : slots_(slots), refusals_before_(slots.refusals_) {}
    Wait(const Wait&) = delete;
    Wait& operator=(const Wait&) = delete;
    ~Wait() { slots_.stalled_ -= is_stalled_; }

    // Ask a few times a second. A slow link can't be told from a stalled client until its message
    // is whole, so the wait may be far longer while it keeps no one else out.
    bool IsTooLong();

   private:
    Slots& slots_;
    const int64_t refusals_before_;
    const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    bool is_stalled_ = false;
  };

  Slots(int limit, std::chrono::seconds patience) : limit_(limit), patience_(patience) {}

  // Says whether there was one to take.
  bool Take();
  void Release() { --taken_; }
  // A call was turned away, for want of a slot, a thread or memory.
  void NoteRefusal() { ++refusals_; }

  int taken() const { return taken_; }
  // Grows with each slot that is taken.
  int64_t ever_taken() const { return ever_taken_; }
  // Whether none is free, and most wait for their clients. A daemon that is only busy isn't.
  bool AreBlocked() const { return taken_ >= limit_ && 2 * stalled_ > limit_; }

 private:
  const int limit_;
  const std::chrono::seconds patience_;
  std::atomic<int> taken_ = 0;
  std::atomic<int> stalled_ = 0;
  std::atomic<int64_t> ever_taken_ = 0;
  std::atomic<int64_t> refusals_ = 0;
};

}  // namespace frameproof
