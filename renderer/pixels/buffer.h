#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <utility>

namespace frameproof {

// Buffer's bytes, whatever their type.
class AlignedBytes {
 public:
  AlignedBytes() = default;
  AlignedBytes(AlignedBytes&& other) noexcept { *this = std::move(other); }
  AlignedBytes& operator=(AlignedBytes&& other) noexcept {
    block_ = std::move(other.block_);
    first_ = std::exchange(other.first_, nullptr);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
  }

  void Reserve(size_t bytes) {
    if (bytes > capacity_ || !block_) Allocate(bytes);
  }
  void* first() const { return first_; }

 private:
  void Allocate(size_t bytes);

  std::unique_ptr<std::byte[]> block_;
  void* first_ = nullptr;
  size_t capacity_ = 0;
};

// Storage for vector kernels: aligned, and with slack after the last element, so that a whole
// vector may be loaded from, and stored back to, any element.
template <typename T>
class Buffer {
 public:
  // Makes room for `count` elements of unspecified value. Allocates only to grow, and throws
  // std::bad_alloc if that is large and past the limit in renderer/base/room.h.
  void Reserve(size_t count) { storage_.Reserve(count * sizeof(T)); }

  T* data() { return static_cast<T*>(storage_.first()); }
  const T* data() const { return static_cast<const T*>(storage_.first()); }

 private:
  AlignedBytes storage_;
};

}  // namespace frameproof
