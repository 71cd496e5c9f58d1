#include "renderer/formats/fonts/freetype_memory.h"

#include <algorithm>
#include <cstring>

#include "renderer/base/room.h"

namespace frameproof {
namespace {

void* Allocate(FT_Memory memory, long size) {
  void* block = HasRoom(size) ? operator new(size, std::nothrow) : nullptr;
  if (block == nullptr) *static_cast<bool*>(memory->user) = true;
  return block;
}

void Free(FT_Memory /*memory*/, void* block) { operator delete(block); }

void* Reallocate(FT_Memory memory, long old_size, long size, void* old_block) {
  void* block = Allocate(memory, size);
  if (block == nullptr || old_block == nullptr) return block;
  std::memcpy(block, old_block, std::min(old_size, size));
  Free(memory, old_block);
  return block;
}

}  // namespace

FreeTypeMemory::FreeTypeMemory()
    : record_{.user = &refused_, .alloc = Allocate, .free = Free, .realloc = Reallocate} {}

void FreeTypeMemory::ThrowIfRefused() const {
  if (refused_) throw std::bad_alloc();
}

}  // namespace frameproof
