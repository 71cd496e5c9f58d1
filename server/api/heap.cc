#include "server/api/heap.h"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "renderer/pixels/buffer.h"
#include "server/engine/tasks/task_group.h"

namespace frameproof::heap {
namespace {

constinit std::atomic<int64_t> used = 0;
constinit std::atomic<int64_t> limit = INT64_MAX;

int64_t SizeOf(void* memory) { return static_cast<int64_t>(malloc_usable_size(memory)); }

void* Counted(void* memory) {
  used.fetch_add(SizeOf(memory), std::memory_order_relaxed);
  return memory;
}

void* OrThrow(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void Free(void* memory) {
  used.fetch_sub(SizeOf(memory), std::memory_order_relaxed);
  std::free(memory);
}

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

int64_t Limit() { return limit; }
int64_t Used() { return used; }

absl::Status CheckRoom(int64_t bytes) {
  return bytes <= limit - used ? absl::OkStatus() : OutOfMemory();
}

}  // namespace frameproof::heap

namespace heap = frameproof::heap;

void* operator new(size_t size) { return heap::OrThrow(heap::Counted(std::malloc(size))); }
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return heap::Counted(std::malloc(size));
}
void* operator new[](size_t size) { return operator new(size); }
void operator delete[](void* memory) noexcept { heap::Free(memory); }
void operator delete[](void* memory, size_t /*size*/) noexcept { heap::Free(memory); }
void* operator new[](size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}
void operator delete(void* memory) noexcept { heap::Free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { heap::Free(memory); }
