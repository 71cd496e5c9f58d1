#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace frameproof {

// Keeps workers' scratch objects for reuse. Safe for any number of threads.
template <typename Item>
class FreeList {
 public:
  // Calls use(Item&) with a free item, or with one that make() gives. It returns a StatusOr.
  template <typename Make, typename Use>
  auto With(Make make, Use use) {
    std::unique_ptr<Item> item = Take();
    if (!item) item = make();
    auto result = use(*item);
    // One that failed may have been left half way through its work.
    if (!result.ok()) return result;
    const std::scoped_lock lock(mutex_);
    items_.push_back(std::move(item));
    return result;
  }

  // Frees the others that aren't in use.
  void KeepAtMost(size_t count) {
    const std::scoped_lock lock(mutex_);
    if (items_.size() > count) items_.resize(count);
  }

 private:
  std::unique_ptr<Item> Take() {
    const std::scoped_lock lock(mutex_);
    if (items_.empty()) return nullptr;
    std::unique_ptr<Item> item = std::move(items_.back());
    items_.pop_back();
    return item;
  }

  std::mutex mutex_;
  std::vector<std::unique_ptr<Item>> items_;
};

}  // namespace frameproof
