#pragma once

#include "frameproof/v1/checks.pb.h"

namespace frameproof {

// The explanation of a frame that is CHANGED because its tolerance leaves nothing to compare.
inline constexpr char kBlindTolerance[] =
    "the tolerance would pass any picture, so nothing was checked";

// No golden can make such a frame pass.
inline bool HasBlindTolerance(const v1::Comparison& comparison) {
  return comparison.difference().explanation() == kBlindTolerance;
}

}  // namespace frameproof
