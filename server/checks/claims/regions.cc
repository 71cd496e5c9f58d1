#include "server/checks/claims/checker_parts.h"

namespace frameproof {
namespace {

class RegionsChecker final : public PairChecker {
 public:
  RegionsChecker(const FrameOrder* order, std::vector<Rect> must_change,
                 std::vector<Rect> may_change)
      : PairChecker(*order, Across::kSteps),
        must_change_(std::move(must_change)),
        may_change_(std::move(may_change)) {}

 private:
  Finding Compare(const FramePair& pair, Tally& tally) override {
    Bitmap& changed = differ_.Compare(pair.partner.image(), pair.frame.image());
    if (must_change_.empty() && CoverAll(may_change_, changed.size())) {
      return Mistake{{"the regions allow everything"}};
    }
    Count(pair, tally);
    tally.figures.set_changed_pixels(tally.figures.changed_pixels() + changed.Count());

    for (const Rect& region : must_change_) {
      if (changed.Count(region) > 0) continue;
      if (!Overlap(region, changed.bounds())) {
        return Mistake{{absl::StrCat("the region ", Spelled(region), " is not in the frame")}};
      }
      changed.Reset(changed.size());
      changed.Paint(region, kSetBits);
      return Counterexample{
          {absl::StrCat("the region ", Spelled(region), " must change, and did not"),
           pair.partner_id, &changed}};
    }
    for (const Rect& region : must_change_) changed.Paint(region, kClearBits);
    for (const Rect& region : may_change_) changed.Paint(region, kClearBits);
    const int64_t count = changed.Count();
    if (count == 0) return Holds{};
    return Counterexample{{absl::StrCat(Counted(count, "pixel"), " changed outside the regions"),
                           pair.partner_id, &changed}};
  }

  std::vector<Rect> must_change_;
  std::vector<Rect> may_change_;
  Differ differ_;
};

absl::StatusOr<Claim> Prepare(const pb::Regions& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(const std::vector<Rect> must_change,
                   ReadRects("must_change", message.must_change()));
  ASSIGN_OR_RETURN(const std::vector<Rect> may_change,
                   ReadRects("may_change", message.may_change()));
  return Claim{CheckerOf<RegionsChecker>(&context.order, must_change, may_change),
               {.pairs = Across::kSteps},
               1,
               kOnlyRepeats};
}

const bool kRegistered = RegisterClaim(Prepare);

}  // namespace
}  // namespace frameproof
