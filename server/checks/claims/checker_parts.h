#pragma once

#include "renderer/base/words.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/claims/claim.h"
#include "server/checks/layer_probe.h"

// What claims' files share.
namespace frameproof {

// For Claim::make_checker: each checker is made from copies of the arguments.
template <typename Kind, typename... Arguments>
auto CheckerOf(const Arguments&... arguments) {
  return [=] { return std::make_unique<Kind>(arguments...); };
}

// FindLayers, for a claim's `layers`, which can't be empty.
absl::StatusOr<std::vector<int>> FindSubjects(
    const google::protobuf::RepeatedPtrField<std::string>& names, const ClaimContext& context);

// The gap for a frame that has no partner.
Gap Unpaired(Across across);

// The gap for a frame in which `what`, as in "\"hud\" wrote no pixels".
Gap Absent(absl::string_view what);

// The frame that is being examined, and its partner. They have one size.
struct FramePair {
  Frame& frame;
  Frame& partner;
  int64_t index;
  FrameId partner_id;

  void MarkJudged(Tally& tally, size_t part = 0) const {
    tally.Judged(partner_id, part);
    tally.Judged(index, part);
  }
};

// Gives what compare(FramePair) finds in frame `index` and `partner`.
template <typename Compare>
Finding WithPair(FrameSource& frames, int64_t index, FrameId partner, Compare compare) {
  ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
  ASSIGN_OR_RETURN(Frame* const other, frames.Get(partner));
  if (frame->size() != other->size()) {
    return Mistake{{"the frames differ in size", partner}};
  }
  return compare(FramePair{*frame, *other, index, partner});
}

// The gap for a pair across cameras, if the game did not follow the move that it was asked to make.
std::optional<Gap> FindUnfollowedMove(const FrameOrder& order, const FramePair& pair, Tally& tally);

// Why a claim on neighbours can have examined none.
inline constexpr char kOnlyRepeats[] = "each frame has the same view as the one before";

// A checker that compares each frame with its partner.
class PairChecker : public Checker {
 public:
  PairChecker(const FrameOrder& order, Across across) : order_(order), across_(across) {}

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override;
  void ListPartners(int64_t index, std::vector<FrameId>& out) const override;

 protected:
  // Counts the pair as judged, and as examined unless it is one view twice.
  void Count(const FramePair& pair, Tally& tally) const;

 private:
  virtual Finding Compare(const FramePair& pair, Tally& tally) = 0;

  const FrameOrder& order_;
  Across across_;
};

// Whether the regions leave out no pixel of a frame.
bool CoverAll(std::span<const Rect> regions, Size frame);

}  // namespace frameproof
