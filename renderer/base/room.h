#pragma once

#include <cstdint>
#include <iterator>
#include <new>
#include <utility>

// How work keeps within a program's limit on memory. It is stopped by std::bad_alloc.
namespace frameproof {

// A program that has a limit sets this, before it starts any thread.
inline bool (*has_room)(int64_t bytes) = nullptr;

inline bool HasRoom(int64_t bytes) { return has_room == nullptr || has_room(bytes); }

// Throws unless `bytes` more would fit.
inline void NeedRoom(int64_t bytes) {
  if (!HasRoom(bytes)) throw std::bad_alloc();
}

// While one lives, this thread's `new` throws rather than pass the limit. The standard containers
// survive that. Abseil's hash tables, protobuf's messages and nlohmann's documents don't, so within
// it they must be changed and destroyed under a Refusable(false).
class Refusable {
 public:
  explicit Refusable(bool active = true) : was_active_(std::exchange(active_, active)) {}
  Refusable(const Refusable&) = delete;
  Refusable& operator=(const Refusable&) = delete;
  ~Refusable() { active_ = was_active_; }

  static bool IsActive() { return active_; }

 private:
  static inline thread_local bool active_ = false;
  bool was_active_;
};

// An iterator for nlohmann's parse(), which throws once the document has no room to grow.
class RationedJson {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  explicit RationedJson(const char* at) : at_(at) {}

  const char& operator*() const { return *at_; }
  bool operator==(const RationedJson& other) const { return at_ == other.at_; }
  RationedJson& operator++() {
    commas_ += *at_++ == ',';
    // A list's values, of 16 bytes each, are copied as it grows, and twice as it is destroyed.
    if (++read_ % 4096 == 0) NeedRoom(32 * commas_);
    return *this;
  }

 private:
  const char* at_;
  int64_t read_ = 0;
  int64_t commas_ = 0;
};

}  // namespace frameproof
