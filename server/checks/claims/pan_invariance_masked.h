#pragma once

#include "server/checks/claims/claim.h"

namespace frameproof {

// `pan_invariance` with `regions` or a `mask`, which takes the HUD straight from the frame.
absl::StatusOr<Claim> PrepareMasked(const pb::PanInvariance& message, const ClaimContext& context);

}  // namespace frameproof
