#pragma once

#include <memory>
#include <span>
#include <vector>

#include "frameproof/v1/requests.pb.h"
#include "server/checks/claim.h"
#include "server/engine/sequence.h"

namespace frameproof {

// Examines frames for every claim of a job. It keeps working memory, and borrows its arguments.
class ClaimRunner {
 public:
  ClaimRunner(const pb::Job& job, const Sequence& sequence, std::span<const Claim> claims);

  // Adds to each claim's result, unless that is settled.
  absl::Status Examine(FrameSource& frames, int64_t index, std::span<pb::ClaimResult> results);

 private:
  absl::Status Describe(const Fault& fault, FrameSource& frames, int64_t index,
                        pb::ClaimResult& out) const;

  const pb::Job& job_;
  const Sequence& sequence_;
  std::vector<std::unique_ptr<Checker>> checkers_;
};

// Whether later frames can no longer change it.
inline bool IsSettled(const pb::ClaimResult& result) { return !result.reason().empty(); }

// Adds the result for the frames that come next.
void Accumulate(pb::ClaimResult next, pb::ClaimResult& total);

// Gives the verdict, after the last frame.
void Conclude(const pb::Claim& message, const Claim& claim, pb::ClaimResult& result);

}  // namespace frameproof
