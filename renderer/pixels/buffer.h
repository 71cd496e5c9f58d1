#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

namespace frameproof {

// Storage for vector kernels: aligned, and with slack after the last element, so that a whole
// vector may be loaded from, and stored back to, any element.
template <typename T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    data_ = std::move(other.data_);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
  }

  // Makes room for `count` elements of unspecified value. Allocates only to grow.
  void Reserve(size_t count) {
    if (count <= capacity_ && data_) return;
    data_.reset();
    data_.reset(static_cast<T*>(::operator new(count * sizeof(T) + kSlack, kAlignment)));
    std::memset(data_.get() + count, 0, kSlack);
    capacity_ = count;
  }

  T* data() { return data_.get(); }
  const T* data() const { return data_.get(); }

 private:
  static constexpr size_t kSlack = 256;
  static constexpr std::align_val_t kAlignment{64};
  struct Free {
    void operator()(T* data) const { ::operator delete(data, kAlignment); }
  };

  std::unique_ptr<T, Free> data_;
  size_t capacity_ = 0;
};

}  // namespace frameproof
