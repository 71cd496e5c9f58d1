// Replaces `new` and `delete` with ones that count, so that the daemon can limit its memory. Only
// the daemon links this.

#include <malloc.h>

#include <cstdlib>
#include <new>

#include "server/api/heap.h"

namespace {

int64_t SizeOf(void* memory) { return static_cast<int64_t>(malloc_usable_size(memory)); }

void* Counted(void* memory) {
  frameproof::heap::Count(SizeOf(memory));
  return memory;
}

void* OrThrow(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void Free(void* memory) {
  frameproof::heap::Count(-SizeOf(memory));
  std::free(memory);
}

}  // namespace

void* operator new(size_t size) { return OrThrow(Counted(std::malloc(size))); }
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return Counted(std::malloc(size));
}
void* operator new[](size_t size) { return operator new(size); }
void operator delete[](void* memory) noexcept { Free(memory); }
void operator delete[](void* memory, size_t /*size*/) noexcept { Free(memory); }
void* operator new[](size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}
void operator delete(void* memory) noexcept { Free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { Free(memory); }
