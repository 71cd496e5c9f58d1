#include "server/api/heap.h"

#include <malloc.h>

#include <atomic>

#include "renderer/base/room.h"
#include "server/engine/tasks/task_group.h"

namespace frameproof::heap {
namespace {

constinit std::atomic<int64_t> used = 0;
// Roughly, since threads may overwrite each other's.
constinit std::atomic<int64_t> peak = 0;
constinit std::atomic<int64_t> limit = INT64_MAX;

std::function<void()>& EmptyCaches() {
  static std::function<void()> empty_caches = [] {};
  return empty_caches;
}

bool MakeRoom(int64_t bytes) {
  if (bytes > limit - used) EmptyCaches()();
  // Pages that one thread has freed are seldom of use to another, or for a large block.
  ReturnFreed(limit / 8);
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
  // Left alone, the allocator keeps freed blocks of up to 32 MiB, in eight arenas for each core.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
  mallopt(M_ARENA_MAX, 4);
}

void Count(int64_t bytes) {
  constexpr auto kRelaxed = std::memory_order_relaxed;
  const int64_t now = used.fetch_add(bytes, kRelaxed) + bytes;
  if (now > peak.load(kRelaxed)) peak.store(now, kRelaxed);
  if (MemoryAccount* account = MemoryAccount::current) account->balance.fetch_add(bytes, kRelaxed);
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
