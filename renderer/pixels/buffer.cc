#include "renderer/pixels/buffer.h"

#include <sys/mman.h>

#include <cstring>

#include "renderer/base/room.h"

namespace frameproof {
namespace {

constexpr size_t kSlack = 256;
constexpr size_t kCacheLine = 64;
constexpr size_t kLarge = size_t{16} << 10;
constexpr size_t kHugePage = size_t{2} << 20;

// Faulting a large frame in by small pages takes longer than drawing it.
void AskForHugePages([[maybe_unused]] void* first, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(kHugePage, kHugePage, first, bytes) == nullptr) return;
  madvise(first, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace

// Aligned here, because glibc seldom reuses the blocks that it aligns, and so the heap keeps
// growing.
void AlignedBytes::Allocate(size_t bytes) {
  *this = {};
  size_t room = bytes + kSlack + kCacheLine - 1;
  block_ = std::make_unique_for_overwrite<std::byte[]>(room);
  // Asked afterwards, so that two threads can't both take the last room. No page is touched yet.
  if (bytes >= kLarge && !HasRoom(0)) {
    block_.reset();
    throw std::bad_alloc();
  }
  first_ = block_.get();
  std::align(kCacheLine, bytes + kSlack, first_, room);
  AskForHugePages(first_, bytes);
  std::memset(static_cast<std::byte*>(first_) + bytes, 0, kSlack);
  capacity_ = bytes;
}

}  // namespace frameproof
