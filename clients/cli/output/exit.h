#pragma once

#include <cstdint>
#include "renderer/base/status.h"

namespace frameproof {

enum class Exit : uint8_t { kHolds = 0, kDiffers = 1, kError = 2 };

// An error is printed, and exits with kError.
using Outcome = absl::StatusOr<Exit>;

}  // namespace frameproof
