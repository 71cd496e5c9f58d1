#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "frameproof/v1/requests.pb.h"
#include "server/checks/claims/claim.h"
#include "server/checks/claims/layer_agreement.h"
#include "server/engine/frames/frame_provider.h"
#include "server/engine/sequence/sequence.h"

namespace frameproof {

// What one claim has found in some of a job's frames.
struct ClaimProgress {
  // Whether later frames can no longer change the verdict.
  bool is_settled() const { return !result.reason().empty() && !result.has_failing_frames(); }

  // Why the claim fails, and where, once it does.
  pb::ClaimResult result;
  Tally tally;
  // Why frames were not judged. Each reason stands from its frame until the next entry.
  std::map<int64_t, std::string> gaps;
  // For a claim that keeps going: the frames that held or failed, and those that failed.
  FrameSet tried;
  FrameSet failing;
};

// Ordered so that the greater of two stands for both.
enum class CameraEffect : uint8_t { kUntried, kNone, kSome };

// How frames of one moment compared, whose cameras differ along one axis at least.
struct AxisEffect {
  void Add(const AxisEffect& other) {
    shows |= other.shows;
    lowest = std::min(lowest, other.lowest);
    highest = std::max(highest, other.highest);
  }
  // A move of under a pixel needn't show.
  bool is_ignored() const {
    return !shows && lowest <= highest && highest - lowest >= Camera::kPixel;
  }

  bool shows = false;
  Coord lowest = INT64_MAX;
  Coord highest = INT64_MIN;
};

// What all of a job's claims have found in some of its frames.
struct Findings {
  // A fresh record for the frames that come next. Settled claims stay settled.
  Findings Continued() const;
  void Add(Findings next);
  bool is_settled() const { return std::ranges::all_of(claims, &ClaimProgress::is_settled); }

  std::vector<ClaimProgress> claims;
  // Of another engine's frames: how pairs with different cameras compared, if they differ in
  // nothing else, and if they are only neighbours.
  CameraEffect at_one_moment = CameraEffect::kUntried;
  CameraEffect between_neighbors = CameraEffect::kUntried;
  // For x and y.
  std::array<AxisEffect, 2> axes;
};

// Examines frames for every claim of a job. It keeps working memory, and borrows its arguments.
class ClaimRunner {
 public:
  ClaimRunner(const pb::Job& job, const Sequence& sequence, const FrameProvider& provider,
              std::span<const Claim> claims);

  // Appends the other frames that Examine will get.
  void ListPartners(int64_t index, std::vector<FrameId>& out) const;
  // One more that it may get, to see whether the camera has any effect.
  std::optional<FrameId> CameraPartner(int64_t index) const;
  absl::Status Examine(FrameSource& frames, int64_t index, Findings& findings);

 private:
  Finding ExamineOne(size_t claim, FrameSource& frames, int64_t index, Tally& tally);
  absl::Status WatchCamera(FrameSource& frames, int64_t index, Findings& findings);
  absl::Status Record(const Evidence& evidence, FrameSource& frames, int64_t index,
                      ClaimProgress& out) const;

  const pb::Job& job_;
  const Sequence& sequence_;
  std::span<const Claim> claims_;
  bool watches_camera_;
  bool watches_axes_;
  std::vector<std::unique_ptr<Checker>> checkers_;
  LayerAgreement agreement_;
  Differ differ_;
};

// The findings before any frame.
Findings NoFindings(std::span<const Claim> claims);

// The lowest layer that any of the claims looks at, or else `layer_count`.
int LowestLayer(std::span<const Claim> claims, int layer_count);

// Gives the verdicts and their warnings, after the last frame.
absl::Status Conclude(const pb::Job& job, const Sequence& sequence, std::span<const Claim> claims,
                      Findings findings, pb::RenderSequenceResponse& out);

}  // namespace frameproof
