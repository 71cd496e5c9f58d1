#pragma once

#include <map>
#include <mutex>
#include <string>

namespace frameproof {

// Makes each key's value once, and keeps it. Safe for any number of threads.
template <typename Value>
class OnceMap {
 public:
  template <typename Make>
  const Value& Get(const std::string& key, Make make) {
    std::unique_lock lock(mutex_);
    Entry& entry = entries_[key];
    lock.unlock();
    std::call_once(entry.made, [&] { entry.value = make(); });
    return entry.value;
  }

 private:
  struct Entry {
    std::once_flag made;
    Value value;
  };

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace frameproof
