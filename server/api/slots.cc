#include "server/api/slots.h"

namespace frameproof {
namespace {

constexpr std::chrono::seconds kStalledAfter{2};
// How many times longer a call may wait while it keeps no one out.
constexpr int kLeniency = 15;

}  // namespace

bool Slots::Wait::IsTooLong() {
  const auto waited = std::chrono::steady_clock::now() - start_;
  if (!is_stalled_ && waited >= kStalledAfter) {
    is_stalled_ = true;
    ++slots_.stalled_;
  }
  const bool in_the_way = slots_.taken_ >= slots_.limit_ || slots_.refusals_ != refusals_before_;
  return waited >= slots_.patience_ * (in_the_way ? 1 : kLeniency);
}

bool Slots::Take() {
  int taken = taken_;
  do {
    if (taken >= limit_) return false;
  } while (!taken_.compare_exchange_weak(taken, taken + 1));
  ++ever_taken_;
  return true;
}

}  // namespace frameproof
