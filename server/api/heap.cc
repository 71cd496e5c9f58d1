#include "server/api/heap.h"

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>

#include "renderer/base/room.h"
#include "server/engine/tasks/task_group.h"

namespace frameproof::heap {
namespace {

constinit std::atomic<int64_t> used = 0;
// Roughly, since threads may overwrite each other's.
constinit std::atomic<int64_t> peak = 0;
// Since the resident size was last looked at.
constinit std::atomic<int64_t> freed = 0;
constinit std::atomic<int64_t> limit = INT64_MAX;

// Counting each small block at once would have all threads contend for the counters.
constexpr int64_t kMostHeldBack = 16 << 10;
constinit thread_local int64_t held_allocations = 0;
constinit thread_local int64_t held_frees = 0;

void Settle() {
  constexpr auto kRelaxed = std::memory_order_relaxed;
  const int64_t bytes = std::exchange(held_allocations, 0) - held_frees;
  if (held_frees > 0) freed.fetch_add(std::exchange(held_frees, 0), kRelaxed);
  if (bytes == 0) return;
  const int64_t now = used.fetch_add(bytes, kRelaxed) + bytes;
  if (now > peak.load(kRelaxed)) peak.store(now, kRelaxed);
  if (MemoryAccount* account = MemoryAccount::current) account->balance.fetch_add(bytes, kRelaxed);
}

std::function<void()>& EmptyCaches() {
  static std::function<void()> empty_caches = [] {};
  return empty_caches;
}

// It runs inside `new`, so it doesn't allocate. Gives INT64_MAX if the system won't say.
int64_t ResidentBytes() {
  const int descriptor = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return INT64_MAX;
  std::array<char, 128> text{};
  const ssize_t size = read(descriptor, text.data(), text.size() - 1);
  close(descriptor);
  const char* pages = std::strchr(text.data(), ' ');
  return size > 0 && pages != nullptr ? std::strtoll(pages, nullptr, 10) * getpagesize()
                                      : INT64_MAX;
}

// Pages that one thread has freed are seldom of use to another, or for a large block.
void ShedBefore(int64_t bytes) {
  if (freed < limit / 32) return;
  freed = 0;
  if (ResidentBytes() > limit - bytes) malloc_trim(0);
}

bool MakeRoom(int64_t bytes) {
  if (bytes > limit - used) EmptyCaches()();
  Settle();
  ShedBefore(bytes);
  if (bytes <= limit - used) return true;
  if (MemoryAccount* account = MemoryAccount::current)
    account->refused_at = account->balance + bytes;
  return false;
}

}  // namespace

void SetLimit(int64_t bytes, std::function<void()> empty_caches) {
  limit = bytes;
  EmptyCaches() = std::move(empty_caches);
  has_room = MakeRoom;
  MemoryAccount::settle = Settle;
  // Left alone, the allocator keeps freed blocks of up to 32 MiB, in eight arenas for each core.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
  mallopt(M_ARENA_MAX, 4);
  // Small blocks that wait to be merged can keep a thread's whole heap, even through malloc_trim.
  mallopt(M_MXFAST, 0);
}

void Count(int64_t bytes) {
  (bytes < 0 ? held_frees : held_allocations) += std::abs(bytes);
  // A thread with no account might end before it settles.
  if (MemoryAccount::current == nullptr || held_allocations + held_frees > kMostHeldBack) Settle();
}

int64_t Limit() { return limit; }
int64_t Used() { return used; }

absl::Status CheckRoom(int64_t bytes) { return MakeRoom(bytes) ? absl::OkStatus() : OutOfMemory(); }

void ReturnFreed(int64_t fall) {
  if (peak - used < fall) return;
  peak = Used();
  malloc_trim(0);
}

}  // namespace frameproof::heap
