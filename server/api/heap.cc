#include "server/api/heap.h"

#include <malloc.h>

#include <atomic>

#include "renderer/pixels/buffer.h"
#include "server/engine/tasks/task_group.h"

namespace frameproof::heap {
namespace {

constinit std::atomic<int64_t> used = 0;
constinit std::atomic<int64_t> limit = INT64_MAX;

}  // namespace

void SetLimit(int64_t bytes) {
  limit = bytes;
  // `new` itself never refuses, since libraries use it inside destructors.
  is_past_memory_limit = [] { return used > limit; };
  // Left alone, the allocator keeps freed blocks of up to 32 MiB, in eight arenas for each core.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
  mallopt(M_ARENA_MAX, 4);
}

void Count(int64_t bytes) { used.fetch_add(bytes, std::memory_order_relaxed); }

int64_t Limit() { return limit; }
int64_t Used() { return used; }

absl::Status CheckRoom(int64_t bytes) {
  return bytes <= limit - used ? absl::OkStatus() : OutOfMemory();
}

}  // namespace frameproof::heap
