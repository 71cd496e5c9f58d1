#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace frameproof {

// One request's part of a program's memory, whichever threads work on it. Only a program that
// counts its memory fills it in.
struct MemoryAccount {
  // While one lives, what this thread allocates and frees goes to `account`, which may be null.
  class Use {
   public:
    explicit Use(MemoryAccount* account) : previous_(Switch(account)) {}
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { Switch(previous_); }

   private:
    static MemoryAccount* Switch(MemoryAccount* account) {
      settle();
      return std::exchange(current, account);
    }

    MemoryAccount* previous_;
  };

  static inline thread_local MemoryAccount* current = nullptr;
  // Books what this thread has counted and still holds back.
  static inline void (*settle)() = [] {};
  static int64_t CurrentBalance() {
    settle();
    return current == nullptr ? 0 : current->balance.load();
  }

  // Allocated, less freed. Only its changes mean anything, since caches take over some blocks and
  // give up others.
  std::atomic<int64_t> balance = 0;
  // What the balance would have been, had the last refused block been given.
  std::atomic<int64_t> refused_at = INT64_MIN;
};

}  // namespace frameproof
