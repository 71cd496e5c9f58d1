#include <set>

#include "server/checks/claim.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

struct Allowance {
  // Those that must change come first.
  std::vector<int> layers;
  size_t must_change_count;
  std::vector<Rect> regions;
};

bool CoverAll(std::span<const Rect> regions, Size size) {
  if (regions.empty()) return false;
  Bitmap covered(size);
  for (const Rect& region : regions) covered.Paint(region, kSetBits);
  return covered.Count() == size.area();
}

class TickChecker final : public Checker {
 public:
  TickChecker(std::span<const LayerInfo> layers, const FrameOrder* order, Allowance allowance)
      : layers_(layers), order_(*order), allowance_(std::move(allowance)), probe_(layers) {}

  Finding Examine(FrameSource& frames, int64_t index, pb::Figures& figures) override {
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    if (auto fault = FindDisagreement(*frame, allowance_.layers, layers_, probe_, wrong_))
      return fault;
    return WithPair(frames, order_.EarlierTick(index), index,
                    [&](const FramePair& pair) { return Compare(pair, figures); });
  }

 private:
  // For a scene, this is known before any frame is drawn.
  bool AllowsEverything(Frame& frame) {
    const Size size = frame.image().size();
    if (std::set(allowance_.layers.begin(), allowance_.layers.end()).size() < layers_.size())
      return CoverAll(allowance_.regions, size);
    allowed_.Reset(size);
    for (const Rect& region : allowance_.regions) allowed_.Paint(region, kSetBits);
    for (const int layer : allowance_.layers) probe_.AddStamp(frame, layer, allowed_);
    return allowed_.Count() == size.area();
  }

  Finding Compare(const FramePair& pair, pb::Figures& figures) {
    const Size size = pair.later.image().size();
    if (!pair.later.is_rendered() && AllowsEverything(pair.later)) return std::nullopt;
    wrong_.CopyFrom(differ_.Compare(pair.earlier.image(), pair.later.image()));
    figures.set_examined(figures.examined() + 1);
    figures.set_changed_pixels(figures.changed_pixels() + wrong_.Count());

    allowed_.Reset(size);
    Rect box;
    std::optional<int> frozen;
    for (size_t i = 0; i < allowance_.layers.size(); ++i) {
      const int layer = allowance_.layers[i];
      own_.Reset(size);
      bool changed = probe_.AddChange(pair.earlier, pair.later, layer, own_);
      allowed_.Paint(own_, kSetBits);
      if (i >= allowance_.must_change_count) continue;
      // A captured layer may change while the game's own frame stays frozen.
      if (!pair.later.is_rendered()) changed = own_.CountCommon(wrong_) > 0;
      if (!changed && !frozen) frozen = layer;
      box = Union(box, pair.earlier.Box(layer));
    }
    if (!box.empty()) {
      if (!figures.has_box()) Write(box, figures.mutable_box());
      figures.set_changed_in_box(figures.changed_in_box() + wrong_.Count(box));
    }
    if (frozen) {
      wrong_.Reset(size);
      probe_.AddStamp(pair.later, *frozen, wrong_);
      return Fault{absl::StrCat(Quoted(layers_[*frozen].name), " must change, and did not"),
                   pair.earlier_index, &wrong_};
    }
    for (const Rect& region : allowance_.regions) allowed_.Paint(region, kSetBits);
    wrong_.Paint(allowed_, kClearBits);
    const int64_t count = wrong_.Count();
    if (count == 0) return std::nullopt;
    return Fault{absl::StrCat(Counted(count, "pixel"), " changed where nothing may"),
                 pair.earlier_index, &wrong_};
  }

  std::span<const LayerInfo> layers_;
  const FrameOrder& order_;
  Allowance allowance_;
  LayerProbe probe_;
  Differ differ_;
  Bitmap own_;
  Bitmap allowed_;
  Bitmap wrong_;
};

}  // namespace

absl::StatusOr<Claim> Prepare(const pb::TickDelta& message, const ClaimContext& context) {
  Allowance allowance{.must_change_count = static_cast<size_t>(message.must_change_size())};
  ASSIGN_OR_RETURN(allowance.layers,
                   FindLayers("must_change", message.must_change(), context.layers));
  ASSIGN_OR_RETURN(const std::vector<int> may,
                   FindLayers("may_change", message.may_change(), context.layers));
  allowance.layers.insert(allowance.layers.end(), may.begin(), may.end());
  ASSIGN_OR_RETURN(allowance.regions, ReadRects("regions", message.regions()));

  if (context.canvas) {
    if (CoverAll(allowance.regions, *context.canvas)) {
      return Invalid("regions: they cover the whole frame, so the claim allows everything");
    }
    // The last layer is the view's text, which no tick changes.
    bool all = true;
    for (int layer = 0; layer + 1 < std::ssize(context.layers); ++layer) {
      all &= std::ranges::count(allowance.layers, layer) > 0;
    }
    if (all) return Invalid("may_change: every layer may change, so the claim allows everything");
  }
  return ClaimOf<TickChecker>(
      "there are no two ticks at one camera, or the claim allows everything", context.layers,
      &context.order, allowance);
}

}  // namespace frameproof
