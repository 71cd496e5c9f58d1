#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace frameproof {

// Keeps the most recently used values, up to a total size. Safe for any number of threads. A value
// lives on after eviction while someone holds it.
template <typename Value>
class LruCache {
 public:
  explicit LruCache(int64_t capacity) : capacity_(capacity) {}

  // Null if it isn't there.
  std::shared_ptr<Value> Find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  void Insert(const std::string& key, std::shared_ptr<Value> value, int64_t bytes) {
    bytes += std::ssize(key) + kEntryBytes;
    const std::scoped_lock lock(mutex_);
    if (bytes > capacity_ || by_key_.contains(key)) return;
    entries_.push_front({key, std::move(value), bytes});
    by_key_.emplace(entries_.front().key, entries_.begin());
    for (used_ += bytes; used_ > capacity_; entries_.pop_back()) {
      used_ -= entries_.back().bytes;
      by_key_.erase(entries_.back().key);
    }
  }

  void Clear() {
    const std::scoped_lock lock(mutex_);
    by_key_.clear();
    entries_.clear();
    used_ = 0;
  }

  int64_t used() {
    const std::scoped_lock lock(mutex_);
    return used_;
  }

 private:
  static constexpr int64_t kEntryBytes = 256;

  struct Entry {
    std::string key;
    std::shared_ptr<Value> value;
    int64_t bytes;
  };

  const int64_t capacity_;
  std::mutex mutex_;
  // The most recent first.
  std::list<Entry> entries_;
  std::unordered_map<std::string_view, typename std::list<Entry>::iterator> by_key_;
  int64_t used_ = 0;
};

}  // namespace frameproof
