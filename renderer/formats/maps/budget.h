#pragma once

#include <cstdint>

#include "renderer/base/limits.h"

namespace frameproof::tiled {

// The limit on the cells of all of one map's tile layers together.
inline constexpr int64_t kMapCells = int64_t{64} << 20;
// Each frame of each object and of each distinct tile in a layer. An object counts once for each
// ObjectLayer::kSquare that it touches.
inline constexpr int64_t kMapSprites = int64_t{2} << 20;

// Counts something that a small file could ask for without bound.
class Budget {
 public:
  Budget(const char* what, int64_t limit) : what_(what), limit_(limit) {}

  absl::Status Spend(int64_t amount) {
    spent_ += amount;
    if (spent_ <= limit_) return absl::OkStatus();
    return Invalid("the map is past the limit of ", limit_, " ", what_);
  }
  int64_t spent() const { return spent_; }

 private:
  const char* what_;
  int64_t limit_;
  int64_t spent_ = 0;
};

}  // namespace frameproof::tiled
