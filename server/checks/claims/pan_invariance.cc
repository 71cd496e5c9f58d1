#include <map>

#include "server/checks/claims/checker_parts.h"
#include "server/checks/claims/pan_invariance_masked.h"
#include "server/checks/claims/slips.h"

namespace frameproof {
namespace {

class PanChecker final : public PairChecker {
 public:
  PanChecker(const ClaimContext& context, std::vector<int> subjects, std::vector<bool> may_cover)
      : PairChecker(context.order, Across::kCameras),
        layers_(context.layers),
        may_be_absent_(context.may_be_absent),
        subjects_(std::move(subjects)),
        may_cover_(std::move(may_cover)),
        probe_(layers_),
        stamps_(subjects_.size()) {}

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    ASSIGN_OR_RETURN(Judgement outcome, PairChecker::Examine(frames, index, tally));
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    TakeStamps(*frame, FrameId::Shown(index), tally.figures);
    tally.figures.set_last_stamp(stamp_count_);
    if (std::holds_alternative<Holds>(outcome) || std::holds_alternative<Gap>(outcome)) {
      if (std::optional<Counterexample> covered = FindCovered(*frame)) return *std::move(covered);
      if (std::optional<Mistake> unsure = FindMaybeCovered(*frame)) return *std::move(unsure);
      if (!absent_.empty() && !may_be_absent_) return Absent(Name(absent_[0]) + " wrote no pixels");
    }
    return outcome;
  }

 private:
  // For a layer of which only the visible pixels are known, through one pan: those visible at any
  // camera so far, and those of the frame that have had more than one value.
  struct History {
    Bitmap visible;
    Bitmap varied;
  };

  std::string Name(int layer) const { return Quoted(layers_[layer].name); }

  Rect BoxOf(Frame& frame) const {
    Rect box;
    for (const int layer : subjects_) box = Union(box, frame.Box(layer));
    return box;
  }

  void TakeStamps(Frame& frame, FrameId id, pb::Figures& figures) {
    if (stamped_ != id) {
      stamp_.Reset(frame.image().size());
      absent_.clear();
      for (size_t i = 0; i < subjects_.size(); ++i) {
        stamps_[i].Reset(stamp_.size());
        probe_.AddStamp(frame, subjects_[i], stamps_[i]);
        stamp_.Paint(stamps_[i], kSetBits);
        if (stamps_[i].Count(frame.Extent(subjects_[i])) == 0) absent_.push_back(subjects_[i]);
      }
      stamp_bounds_ = stamp_.SetBounds();
      stamp_count_ = static_cast<int32_t>(stamp_.Count(stamp_bounds_));
      stamped_ = id;
    }
    if (figures.has_first_stamp()) return;
    figures.set_first_stamp(stamp_count_);
    Write(BoxOf(frame), figures.mutable_box());
  }

  Finding Compare(const FramePair& pair, Tally& tally) override {
    pb::Figures& figures = tally.figures;
    TakeStamps(pair.partner, pair.partner_id, figures);
    const Bitmap& changed = differ_.Compare(pair.partner.image(), pair.frame.image());
    figures.set_changed_pixels(figures.changed_pixels() + changed.Count());
    figures.set_changed_in_box(figures.changed_in_box() + changed.Count(BoxOf(pair.partner)));
    figures.set_changed_under_stamp(figures.changed_under_stamp() +
                                    changed.CountCommon(stamp_, stamp_bounds_));

    wrong_.Reset(changed.size());
    bool same_stamps = true;
    for (const int layer : subjects_) {
      const bool visible_only = layers_[layer].visible_only;
      same_stamps &= !visible_only;
      if (visible_only ? AddVaried(pair, layer, changed)
                       : probe_.AddChange(pair.partner, pair.frame, layer, wrong_)) {
        tally.Examined();
        return Counterexample{
            {absl::StrCat(Name(layer), " changed with the camera on ",
                          Counted(wrong_.Count(), "pixel"), TellDrift(pair, layer)),
             pair.partner_id, &wrong_}};
      }
    }
    if (absent_.empty() || may_be_absent_) tally.Judged(pair.partner_id);
    if (same_stamps) stamped_ = FrameId::Shown(pair.index);
    TakeStamps(pair.frame, FrameId::Shown(pair.index), figures);
    if (absent_.empty() || may_be_absent_) tally.Judged(pair.index);
    if (absent_.empty()) tally.Examined();
    return Holds{};
  }

  // Says so if the whole layer has just moved.
  std::string TellDrift(const FramePair& pair, int layer) {
    const auto stamp_of = [&](Frame& frame) {
      cover_.Reset(wrong_.size());
      probe_.AddStamp(frame, layer, cover_);
      return cover_.SetBounds();
    };
    const Rect before = stamp_of(pair.partner);
    const Rect after = stamp_of(pair.frame);
    if (before.empty() != after.empty()) return after.empty() ? ": it vanished" : ": it appeared";
    const Rect screen = wrong_.bounds();
    // The edge of the screen may cut one side.
    for (const Point move :
         {after.origin() - before.origin(),
          Point{after.right() - before.right(), after.bottom() - before.bottom()}}) {
      const Rect overlap = Intersection(screen, screen + move);
      if (!probe_.AddChange(pair.partner.Output(layer, screen), pair.frame.Output(layer, screen),
                            overlap, -move, cover_))
        return ": a drift: it moved by " + SpelledMove(move);
    }
    return "";
  }

  bool AddVaried(const FramePair& pair, int layer, const Bitmap& changed) {
    std::shared_ptr<History>& history = histories_[{pair.partner_id.index, layer}];
    if (!history) {
      history = std::make_shared<History>(History{Bitmap(changed.size()), Bitmap(changed.size())});
      probe_.AddStamp(pair.partner, layer, history->visible);
    }
    histories_[{pair.index, layer}] = history;
    probe_.AddStamp(pair.frame, layer, history->visible);
    cover_.Reset(changed.size());
    for (int later = layer + 1; later < std::ssize(layers_); ++later) {
      if (!may_cover_[later]) continue;
      probe_.AddStamp(pair.partner, later, cover_);
      probe_.AddStamp(pair.frame, later, cover_);
    }
    wrong_.CopyFrom(changed);
    wrong_.Paint(cover_, kClearBits);
    history->varied.Paint(wrong_, kSetBits);
    wrong_.CopyFrom(history->varied);
    wrong_.Keep(history->visible);
    return wrong_.Count() > 0;
  }

  // What is covered of a layer that is captured with and without is just missing from its stamp.
  std::optional<Mistake> FindMaybeCovered(Frame& frame) {
    for (size_t i = 0; i < subjects_.size(); ++i) {
      const int layer = subjects_[i];
      if (!layers_[layer].visible_only) continue;
      Dilate(stamps_[i], wrong_, cover_);
      for (int later = layer + 1; later < std::ssize(layers_); ++later) {
        if (may_cover_[later]) continue;
        wrong_.Reset(stamp_.size());
        probe_.AddStamp(frame, later, wrong_);
        wrong_.Keep(cover_);
        if (wrong_.Count() == 0) continue;
        return Mistake{
            {absl::StrCat(Name(later), " touches ", Name(layer),
                          " and may paint over it, which `without` can't show; capture ",
                          Name(layer), " alone, or list ", Name(later), " in `may_cover`"),
             std::nullopt, &wrong_}};
      }
    }
    return std::nullopt;
  }

  std::optional<Counterexample> FindCovered(Frame& frame) {
    for (size_t i = 0; i < subjects_.size(); ++i) {
      const int layer = subjects_[i];
      for (int later = layer + 1; later < std::ssize(layers_); ++later) {
        if (may_cover_[later] || !Overlap(frame.Extent(later), stamp_bounds_)) continue;
        wrong_.Reset(stamp_.size());
        probe_.AddStamp(frame, later, wrong_, stamp_bounds_);
        wrong_.Keep(stamps_[i]);
        if (const int64_t count = wrong_.Count(stamp_bounds_)) {
          return Counterexample{{absl::StrCat(Name(later), " paints over ", Counted(count, "pixel"),
                                              " of ", Name(layer)),
                                 std::nullopt, &wrong_}};
        }
      }
    }
    return std::nullopt;
  }

  std::span<const LayerInfo> layers_;
  bool may_be_absent_;
  std::vector<int> subjects_;
  std::vector<bool> may_cover_;
  LayerProbe probe_;
  Differ differ_;
  Bitmap wrong_;
  Bitmap cover_;
  // By frame and layer. The frames of one pan share theirs.
  std::map<std::pair<int64_t, int>, std::shared_ptr<History>> histories_;

  // Of frame `stamped_`: each subject's stamp, their union, and the subjects that wrote nothing.
  // While outputs stay equal, they carry over to the next frame.
  std::optional<FrameId> stamped_;
  std::vector<Bitmap> stamps_;
  Bitmap stamp_;
  Rect stamp_bounds_;
  int32_t stamp_count_ = 0;
  std::vector<int> absent_;
};

absl::StatusOr<Claim> Prepare(const pb::PanInvariance& message, const ClaimContext& context) {
  if (!message.regions().empty() || !message.mask().empty()) return PrepareMasked(message, context);
  ASSIGN_OR_RETURN(const std::vector<int> subjects, FindSubjects(message.layers(), context));
  ASSIGN_OR_RETURN(const std::vector<int> allowed,
                   FindLayers("may_cover", message.may_cover(), context.layers));
  // The subjects may cover each other, since each is held still.
  std::vector<bool> may_cover(context.layers.size());
  for (const int layer : subjects) may_cover[layer] = true;
  for (const int layer : allowed) may_cover[layer] = true;
  const bool keeps_history =
      std::ranges::any_of(subjects, [&](int layer) { return context.layers[layer].visible_only; });
  return Claim{CheckerOf<PanChecker>(context, subjects, may_cover),
               {.layers = subjects,
                .subjects = subjects,
                .pairs = Across::kCameras,
                .camera_shows = true,
                .in_order = keeps_history}};
}

const bool kRegistered = RegisterClaim(Prepare, &pb::PanInvariance::mutable_mask);

}  // namespace
}  // namespace frameproof
