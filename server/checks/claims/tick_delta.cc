#include "server/checks/claims/checker_parts.h"
#include "server/checks/claims/layer_agreement.h"

namespace frameproof {
namespace {

enum class Change : uint8_t { kNever, kMay, kMust };

class TickChecker final : public PairChecker {
 public:
  // `rules` has one for each layer.
  TickChecker(const ClaimContext& context, std::vector<Change> rules, std::vector<Rect> regions)
      : PairChecker(context.order, Across::kTicks),
        layers_(context.layers),
        may_be_absent_(context.may_be_absent),
        rules_(std::move(rules)),
        regions_(std::move(regions)),
        lowest_must_(std::ranges::find(rules_, Change::kMust) - rules_.begin()),
        probe_(layers_),
        agreement_(layers_) {}

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    ASSIGN_OR_RETURN(Judgement outcome, PairChecker::Examine(frames, index, tally));
    if (!std::holds_alternative<Gap>(outcome) || may_be_absent_) return outcome;
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    const std::optional<int> absent = FindAbsent(*frame);
    return absent ? Absent(Name(*absent) + " wrote no pixels") : outcome;
  }

 private:
  std::string Name(int layer) const { return Quoted(layers_[layer].name); }

  // Prepare finds this out for a scene. Another engine may draw more than it lists as layers.
  bool AllowsEverything(Frame& frame) {
    if (frame.scene() != nullptr || lowest_must_ < std::ssize(rules_)) return false;
    const Size size = frame.image().size();
    if (std::ranges::count(rules_, Change::kNever) > 0) return CoverAll(regions_, size);
    own_.Reset(size);
    for (const Rect& region : regions_) own_.Paint(region, kSetBits);
    for (int layer = 0; layer < std::ssize(rules_); ++layer) probe_.AddStamp(frame, layer, own_);
    return own_.Count() == size.area();
  }

  Finding Compare(const FramePair& pair, Tally& tally) override {
    if (AllowsEverything(pair.frame)) return Mistake{{"the claim allows everything"}};
    changed_.CopyFrom(differ_.Compare(pair.partner.image(), pair.frame.image()));
    Measure(pair, tally.figures);
    const std::optional<int> absent = FindAbsent(pair.frame);
    const std::optional<int> absent_before = FindAbsent(pair.partner);
    if (!absent_before || may_be_absent_) tally.Judged(pair.partner_id);
    if (!absent || may_be_absent_) tally.Judged(pair.index);

    const bool is_keyed = pair.frame.scene() != nullptr && pair.frame.scene()->is_keyed() &&
                          pair.partner.scene()->is_keyed();
    std::optional<int> frozen = SortChanges(pair, /*roughly=*/is_keyed);
    int64_t count = wrong_.Count();
    if (is_keyed && count > 0) {
      frozen = SortChanges(pair, /*roughly=*/false);
      count = wrong_.Count();
    }
    if (frozen || count > 0 || (!absent && !absent_before)) tally.Examined();
    if (frozen) {
      wrong_.Reset(changed_.size());
      const bool hidden = probe_.AddChange(pair.partner, pair.frame, *frozen, wrong_);
      if (!hidden) probe_.AddStamp(pair.frame, *frozen, wrong_);
      return Counterexample{{absl::StrCat(Name(*frozen), " must change, and did not",
                                          hidden ? " in the frame: its change doesn't show" : ""),
                             pair.partner_id, &wrong_}};
    }
    if (count > 0) {
      return Counterexample{{absl::StrCat(Counted(count, "pixel"), " changed where nothing may"),
                             pair.partner_id, &wrong_}};
    }
    if (std::optional<Mistake> trail = FindTrail(pair)) return *std::move(trail);
    if (absent && !may_be_absent_) return Absent(Name(*absent) + " wrote no pixels");
    return Holds{};
  }

  // A layer's change excuses a pixel. Another engine may still have left anything there, such as a
  // sprite that it never erased.
  std::optional<Mistake> FindTrail(const FramePair& pair) {
    if (pair.frame.scene() != nullptr) return std::nullopt;
    own_.Reset(changed_.size());
    for (int layer = 0; layer < std::ssize(rules_); ++layer) {
      if (rules_[layer] == Change::kNever) continue;
      hidden_.Reset(changed_.size());
      probe_.AddStamp(pair.partner, layer, hidden_);
      exposed_.Reset(changed_.size());
      probe_.AddStamp(pair.frame, layer, exposed_);
      hidden_.Paint(exposed_, kFlipBits);
      own_.Paint(hidden_, kSetBits);
    }
    for (const Rect& region : regions_) own_.Paint(region, kClearBits);
    if (std::optional<Mistake> mistake = agreement_.CheckAt(pair.frame, own_)) return mistake;
    return agreement_.CheckAt(pair.partner, own_);
  }

  std::optional<int> FindAbsent(Frame& frame) {
    for (int layer = lowest_must_; layer < std::ssize(rules_); ++layer) {
      if (rules_[layer] == Change::kMust && !probe_.Writes(frame, layer)) return layer;
    }
    return std::nullopt;
  }

  void Measure(const FramePair& pair, pb::Figures& figures) const {
    figures.set_changed_pixels(figures.changed_pixels() + changed_.Count());
    Rect box;
    for (int layer = lowest_must_; layer < std::ssize(rules_); ++layer) {
      if (rules_[layer] == Change::kMust) box = Union(box, pair.partner.Box(layer));
    }
    if (box.empty()) return;
    if (!figures.has_box()) Write(box, figures.mutable_box());
    figures.set_changed_in_box(figures.changed_in_box() + changed_.Count(box));
  }

  // Puts the changes that nothing allows in wrong_. Returns a layer that must change, if none of
  // its change reaches the frame. It works down from the top layer, since each may hide the rest.
  // A keyed layer hides at least the pixels that it changes. Going `roughly` by just those is
  // quicker, and can only find too many wrong.
  std::optional<int> SortChanges(const FramePair& pair, bool roughly) {
    const Size size = changed_.size();
    wrong_.Reset(size);
    unexplained_.CopyFrom(changed_);
    for (const Rect& region : regions_) unexplained_.Paint(region, kClearBits);
    exposed_.CopyFrom(unexplained_);
    hidden_.Reset(size);
    std::optional<int> frozen;
    for (int layer = static_cast<int>(std::ssize(rules_)) - 1; layer >= 0; --layer) {
      const Change rule = rules_[layer];
      // A layer is drawn only if it can still make a difference.
      if (pair.frame.Extent(layer).empty() && pair.partner.Extent(layer).empty()) continue;
      if (layer < lowest_must_ && exposed_.Count() == 0) {
        if (unexplained_.Count() == 0) break;
        if (rule == Change::kNever) continue;
      }
      own_.Reset(size);
      probe_.AddChange(pair.partner, pair.frame, layer, own_);
      if (rule != Change::kNever) unexplained_.Paint(own_, kClearBits);
      if (rule == Change::kNever) {
        own_.Keep(exposed_);
        wrong_.Paint(own_, kSetBits);
      } else if (rule == Change::kMust) {
        own_.Paint(hidden_, kClearBits);
        const auto shows = [&](Frame& frame) { return probe_.Writes(frame, layer); };
        if (own_.CountCommon(changed_) == 0 && (shows(pair.frame) || shows(pair.partner)))
          frozen = layer;
      }
      if (roughly && layer <= lowest_must_ && rule != Change::kNever) {
        exposed_.Paint(own_, kClearBits);
        continue;
      }
      probe_.AddOpaque(pair.frame, layer, hidden_);
      probe_.AddOpaque(pair.partner, layer, hidden_);
      exposed_.Paint(hidden_, kClearBits);
    }
    wrong_.Paint(unexplained_, kSetBits);
    return frozen;
  }

  std::span<const LayerInfo> layers_;
  bool may_be_absent_;
  std::vector<Change> rules_;
  std::vector<Rect> regions_;
  int lowest_must_;
  LayerProbe probe_;
  LayerAgreement agreement_;
  Differ differ_;

  // The pixels that differ between the two frames.
  Bitmap changed_;
  // Those, outside the regions, at which no listed layer has changed so far.
  Bitmap unexplained_;
  // Those, outside the regions, that no layer so far hides in either frame.
  Bitmap exposed_;
  // Where some layer so far is opaque in either frame.
  Bitmap hidden_;
  Bitmap own_;
  Bitmap wrong_;
};

absl::StatusOr<Claim> Prepare(const pb::TickDelta& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(const std::vector<int> must,
                   FindLayers("must_change", message.must_change(), context.layers));
  ASSIGN_OR_RETURN(std::vector<int> listed,
                   FindLayers("may_change", message.may_change(), context.layers));
  ASSIGN_OR_RETURN(const std::vector<Rect> regions, ReadRects("regions", message.regions()));
  std::vector<Change> rules(context.layers.size(), Change::kNever);
  for (const int layer : listed) rules[layer] = Change::kMay;
  for (const int layer : must) rules[layer] = Change::kMust;
  listed.insert(listed.end(), must.begin(), must.end());

  if (context.scene && must.empty()) {
    if (CoverAll(regions, context.scene->canvas)) {
      return InvalidField("regions", "they cover the whole frame, so the claim allows everything");
    }
    // The last layer is the view's text, which no tick changes.
    if (std::count(rules.begin(), rules.end() - 1, Change::kNever) == 0) {
      return InvalidField("may_change", "every layer may change, so the claim allows everything");
    }
  }
  return Claim{CheckerOf<TickChecker>(context, rules, regions),
               {.layers = listed, .subjects = must, .pairs = Across::kTicks, .all_layers = true}};
}

const bool kRegistered = RegisterClaim(Prepare);

}  // namespace
}  // namespace frameproof
