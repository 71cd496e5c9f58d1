#include <map>

#include "server/checks/claim.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

class PanChecker final : public Checker {
 public:
  PanChecker(std::span<const LayerInfo> layers, const FrameOrder* order, std::vector<int> subjects,
             std::vector<bool> may_cover)
      : layers_(layers),
        order_(*order),
        subjects_(std::move(subjects)),
        may_cover_(std::move(may_cover)),
        probe_(layers),
        stamps_(subjects_.size()) {}

  Finding Examine(FrameSource& frames, int64_t index, pb::Figures& figures) override {
    ASSIGN_OR_RETURN(std::optional<Fault> fault, WithPair(frames, order_.EarlierCamera(index),
                                                          index, [&](const FramePair& pair) {
                                                            return Compare(pair, index, figures);
                                                          }));
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    TakeStamps(*frame, index, figures);
    figures.set_last_stamp(stamp_count_);
    if (!fault) fault = FindEmptyOrCovered(*frame);
    if (!fault) fault = FindDisagreement(*frame, subjects_, layers_, probe_, wrong_);
    return fault;
  }

 private:
  // For layers of which only the visible pixels are known: those visible at any camera so far,
  // and those of the frame that have had more than one value.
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

  void TakeStamps(Frame& frame, int64_t index, pb::Figures& figures) {
    if (stamped_index_ != index) {
      stamp_.Reset(frame.image().size());
      for (size_t i = 0; i < subjects_.size(); ++i) {
        stamps_[i].Reset(stamp_.size());
        probe_.AddStamp(frame, subjects_[i], stamps_[i]);
        stamp_.Paint(stamps_[i], kSetBits);
      }
      stamp_bounds_ = stamp_.SetBounds();
      stamp_count_ = static_cast<int32_t>(stamp_.Count(stamp_bounds_));
      stamped_index_ = index;
    }
    if (figures.has_first_stamp()) return;
    figures.set_first_stamp(stamp_count_);
    Write(BoxOf(frame), figures.mutable_box());
  }

  Finding Compare(const FramePair& pair, int64_t index, pb::Figures& figures) {
    TakeStamps(pair.earlier, pair.earlier_index, figures);
    const Bitmap& changed = differ_.Compare(pair.earlier.image(), pair.later.image());
    figures.set_examined(figures.examined() +
                         (pair.earlier.view().camera != pair.later.view().camera));
    figures.set_changed_pixels(figures.changed_pixels() + changed.Count());
    figures.set_changed_in_box(figures.changed_in_box() + changed.Count(BoxOf(pair.earlier)));
    figures.set_changed_under_stamp(figures.changed_under_stamp() +
                                    changed.CountCommon(stamp_, stamp_bounds_));

    wrong_.Reset(changed.size());
    bool stamps_hold = true;
    for (const int layer : subjects_) {
      const bool visible_only = layers_[layer].visible_only;
      stamps_hold &= !visible_only;
      if (visible_only ? AddVaried(pair, index, layer, changed)
                       : probe_.AddChange(pair.earlier, pair.later, layer, wrong_)) {
        return Fault{absl::StrCat(Name(layer), " changed with the camera on ",
                                  Counted(wrong_.Count(), "pixel")),
                     pair.earlier_index, &wrong_};
      }
    }
    if (stamps_hold) stamped_index_ = index;
    return std::nullopt;
  }

  bool AddVaried(const FramePair& pair, int64_t index, int layer, const Bitmap& changed) {
    History& history = histories_[{index, layer}];
    if (auto earlier = histories_.extract({pair.earlier_index, layer})) {
      history = std::move(earlier.mapped());
    } else {
      history = {Bitmap(changed.size()), Bitmap(changed.size())};
      probe_.AddStamp(pair.earlier, layer, history.visible);
    }
    probe_.AddStamp(pair.later, layer, history.visible);
    cover_.Reset(changed.size());
    for (int later = layer + 1; later < std::ssize(layers_); ++later) {
      if (!may_cover_[later]) continue;
      probe_.AddStamp(pair.earlier, later, cover_);
      probe_.AddStamp(pair.later, later, cover_);
    }
    wrong_.CopyFrom(changed);
    wrong_.Paint(cover_, kClearBits);
    history.varied.Paint(wrong_, kSetBits);
    wrong_.CopyFrom(history.varied);
    wrong_.Keep(history.visible);
    return wrong_.Count() > 0;
  }

  std::optional<Fault> FindEmptyOrCovered(Frame& frame) {
    for (size_t i = 0; i < subjects_.size(); ++i) {
      const int layer = subjects_[i];
      if (stamps_[i].Count(stamp_bounds_) == 0)
        return Fault{absl::StrCat(Name(layer), " wrote no pixels")};
      for (int later = layer + 1; later < std::ssize(layers_); ++later) {
        if (may_cover_[later] || !Overlap(frame.Extent(later), stamp_bounds_)) continue;
        wrong_.Reset(stamp_.size());
        probe_.AddStamp(frame, later, wrong_, stamp_bounds_);
        wrong_.Keep(stamps_[i]);
        if (const int64_t count = wrong_.Count(stamp_bounds_)) {
          return Fault{absl::StrCat(Name(later), " paints over ", Counted(count, "pixel"), " of ",
                                    Name(layer)),
                       std::nullopt, &wrong_};
        }
      }
    }
    return std::nullopt;
  }

  std::span<const LayerInfo> layers_;
  const FrameOrder& order_;
  std::vector<int> subjects_;
  std::vector<bool> may_cover_;
  LayerProbe probe_;
  Differ differ_;
  Bitmap wrong_;
  Bitmap cover_;
  // By the latest frame of each pan, and the layer.
  std::map<std::pair<int64_t, int>, History> histories_;

  // Each subject's stamp and their union. While outputs stay equal, they carry over.
  int64_t stamped_index_ = -1;
  std::vector<Bitmap> stamps_;
  Bitmap stamp_;
  Rect stamp_bounds_;
  int32_t stamp_count_ = 0;
};

}  // namespace

absl::StatusOr<Claim> Prepare(const pb::PanInvariance& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(const std::vector<int> subjects, FindSubjects(message.layers(), context));
  ASSIGN_OR_RETURN(const std::vector<int> allowed,
                   FindLayers("may_cover", message.may_cover(), context.layers));
  // The subjects may cover each other, since each is held still.
  std::vector<bool> may_cover(context.layers.size());
  for (const int layer : subjects) may_cover[layer] = true;
  for (const int layer : allowed) may_cover[layer] = true;
  Claim claim = ClaimOf<PanChecker>("the camera never moves while all else stays the same",
                                    context.layers, &context.order, subjects, may_cover);
  claim.needs_order =
      std::ranges::any_of(subjects, [&](int layer) { return context.layers[layer].visible_only; });
  return claim;
}

}  // namespace frameproof
