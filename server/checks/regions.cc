#include "server/checks/claim.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

class RegionsChecker final : public Checker {
 public:
  RegionsChecker(const FrameOrder* order, std::vector<Rect> must_change,
                 std::vector<Rect> may_change)
      : order_(*order), must_change_(std::move(must_change)), may_change_(std::move(may_change)) {}

  Finding Examine(FrameSource& frames, int64_t index, pb::Figures& figures) override {
    return WithPair(frames, order_.Previous(index), index,
                    [&](const FramePair& pair) { return Compare(pair, figures); });
  }

 private:
  Finding Compare(const FramePair& pair, pb::Figures& figures) {
    Bitmap& changed = differ_.Compare(pair.earlier.image(), pair.later.image());
    allowed_.Reset(changed.size());
    for (const Rect& region : may_change_) allowed_.Paint(region, kSetBits);
    if (must_change_.empty() && allowed_.Count() == allowed_.size().area()) return std::nullopt;
    figures.set_examined(figures.examined() + 1);
    figures.set_changed_pixels(figures.changed_pixels() + changed.Count());

    for (const Rect& region : must_change_) {
      if (changed.Count(region) == 0) {
        changed.Reset(changed.size());
        changed.Paint(region, kSetBits);
        return Fault{absl::StrCat("the region ", Spelled(region), " must change, and did not"),
                     pair.earlier_index, &changed};
      }
      allowed_.Paint(region, kSetBits);
    }
    changed.Paint(allowed_, kClearBits);
    const int64_t count = changed.Count();
    if (count == 0) return std::nullopt;
    return Fault{absl::StrCat(Counted(count, "pixel"), " changed outside the regions"),
                 pair.earlier_index, &changed};
  }

  const FrameOrder& order_;
  std::vector<Rect> must_change_;
  std::vector<Rect> may_change_;
  Differ differ_;
  Bitmap allowed_;
};

}  // namespace

absl::StatusOr<Claim> Prepare(const pb::Regions& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(const std::vector<Rect> must_change,
                   ReadRects("must_change", message.must_change()));
  ASSIGN_OR_RETURN(const std::vector<Rect> may_change,
                   ReadRects("may_change", message.may_change()));
  return ClaimOf<RegionsChecker>(
      "there are no two frames to compare, or the regions allow everything", &context.order,
      must_change, may_change);
}

}  // namespace frameproof
