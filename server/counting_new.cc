// Replaces `new` and `delete` with ones that count, so that the daemon can limit its memory. Only
// the daemon links this.

#include <malloc.h>

#include <cstdlib>
#include <exception>
#include <new>
#include <pugixml.hpp>

#include "renderer/base/room.h"
#include "server/api/heap.h"

namespace {

// With the allocator's own header, which is a quarter of the smallest block.
int64_t SizeOf(void* memory) {
  return memory == nullptr ? 0 : static_cast<int64_t>(malloc_usable_size(memory) + sizeof(size_t));
}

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

void* AllocateInRoom(size_t size) {
  frameproof::NeedRoom(static_cast<int64_t>(size));
  return OrThrow(Counted(std::malloc(size)));
}

// Otherwise pugixml would call malloc. It lets exceptions through.
[[gnu::constructor]] void CountXml() {
  pugi::set_memory_management_functions(AllocateInRoom, Free);
}

}  // namespace

void* operator new(size_t size) {
  // A second exception would end the process.
  if (frameproof::Refusable::IsActive() && std::uncaught_exceptions() == 0)
    return AllocateInRoom(size);
  return OrThrow(Counted(std::malloc(size)));
}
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
