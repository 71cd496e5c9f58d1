#pragma once

#include "server/checks/claims/claim.h"

namespace frameproof {

// `text_fits` for another engine's text, which can't be measured: its stamp must stay in the `box`.
absl::StatusOr<Claim> PrepareStamped(const pb::TextFits& message, const ClaimContext& context);

}  // namespace frameproof
