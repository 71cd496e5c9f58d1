#include "renderer/scene/scene.h"
#include "server/checks/claims/checker_parts.h"

namespace frameproof {
namespace {

// Dither is anchored to the screen, and repeats after this many pixels.
constexpr Coord kDitherPeriod = 8;
// How many cameras back to look for a shift that keeps the dither in phase.
constexpr int kLookBack = 64;

bool KeepsDitherPhase(Point shift) {
  return shift.x % kDitherPeriod == 0 && shift.y % kDitherPeriod == 0;
}

struct Subject {
  int layer;
  Parallax parallax;
};

class ScrollChecker final : public Checker {
 public:
  ScrollChecker(const ClaimContext& context, std::vector<Subject> subjects)
      : layers_(context.layers),
        order_(context.order),
        may_be_absent_(context.may_be_absent),
        subjects_(std::move(subjects)),
        probe_(layers_) {}

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    const std::optional<FrameId> partner = order_.Partner(index, Across::kCameras);
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    // A scene's layers can be had before they are dithered.
    const bool dithered = frame->scene() == nullptr && frame->view().target == Target::kOneBit;
    Judgement first_gap = partner ? Judgement(Holds{}) : Unpaired(Across::kCameras);
    size_t moved = 0;
    for (part_ = 0; part_ < subjects_.size(); ++part_) {
      moved_ = false;
      if (!partner) {
        if (may_be_absent_ || probe_.Writes(*frame, subject().layer)) continue;
        return Absent(Name() + " wrote no pixels");
      }
      ASSIGN_OR_RETURN(Judgement outcome, dithered ? JudgeDithered(frames, index, *partner, tally)
                                                   : Judge(frames, index, *partner, tally));
      moved += moved_;
      if (std::holds_alternative<Holds>(outcome)) continue;
      if (!std::holds_alternative<Gap>(outcome)) return outcome;
      if (std::holds_alternative<Holds>(first_gap)) first_gap = std::move(outcome);
    }
    if (moved == subjects_.size()) tally.Examined();
    return first_gap;
  }

 private:
  const Subject& subject() const { return subjects_[part_]; }
  std::string Name() const { return Quoted(layers_[subject().layer].name); }

  Point ShiftBetween(FrameId from, int64_t to) const {
    const Parallax& parallax = subject().parallax;
    return parallax.Offset(order_.CameraOf(to)) - parallax.Offset(order_.CameraOf(from.camera_of));
  }

  const LayerOutput& OutputOf(Frame& frame) const {
    SceneFrame* const drawn = frame.scene();
    const Rect screen = frame.image().bounds();
    return drawn != nullptr ? drawn->UnditheredOutput(subject().layer, screen)
                            : frame.Output(subject().layer, screen);
  }

  static Rect OverlapOf(const FramePair& pair, Point shift) {
    const Rect screen = pair.frame.image().bounds();
    return Intersection(screen, screen - shift);
  }

  // Whether the subject is the same in both frames, once shifted. wrong_ gets the pixels that
  // differ.
  bool Matches(const FramePair& pair, Point shift) {
    wrong_.Reset(pair.frame.image().size());
    const Rect overlap = OverlapOf(pair, shift);
    return !overlap.empty() &&
           !probe_.AddChange(OutputOf(pair.partner), OutputOf(pair.frame), overlap, shift, wrong_);
  }

  Finding Judge(FrameSource& frames, int64_t index, FrameId partner, Tally& tally) {
    return WithPair(frames, index, partner, [&](const FramePair& pair) -> Finding {
      const Point shift = ShiftBetween(partner, index);
      if (OverlapOf(pair, shift).empty()) {
        return Gap{absl::StrCat("its view of ", Name(),
                                " and the one before don't overlap; move in smaller steps")};
      }
      if (Matches(pair, shift)) return Record(pair, shift, /*partner_too=*/true, tally);
      return Counterexample{{absl::StrCat(Name(), " did not shift by ", Spelled(-shift), ": ",
                                          Counted(wrong_.Count(), "pixel"), " differ"),
                             partner, &wrong_}};
    });
  }

  // For a pair that matches. It shows nothing unless some of the subject is in both views.
  Judgement Record(const FramePair& pair, Point shift, bool partner_too, Tally& tally) {
    const bool in_view = probe_.Writes(OutputOf(pair.frame), OverlapOf(pair, shift));
    const bool fixed = subject().parallax.x == 0 && subject().parallax.y == 0;
    moved_ |= in_view && (fixed || shift != Point{});
    if (!in_view && !may_be_absent_) return Absent(Name() + " wrote no pixels that stay in view");
    if (partner_too) tally.Judged(pair.partner_id, part_);
    tally.Judged(pair.index, part_);
    return Holds{};
  }

  // Where the dither is out of phase, a right step needn't match. The frame is then judged against
  // one that is in phase.
  Finding JudgeDithered(FrameSource& frames, int64_t index, FrameId partner, Tally& tally) {
    if (KeepsDitherPhase(ShiftBetween(partner, index))) return Judge(frames, index, partner, tally);
    ASSIGN_OR_RETURN(Judgement step, WithPair(frames, index, partner, [&](const FramePair& pair) {
                       return Finding(JudgeOutOfPhase(pair, tally));
                     }));
    if (!std::holds_alternative<Holds>(step) && !std::holds_alternative<Gap>(step)) return step;
    std::optional<FrameId> earlier = partner;
    for (int back = 0; earlier && back < kLookBack; ++back) {
      earlier = order_.Partner(earlier->camera_of, Across::kCameras);
      if (!earlier) break;
      // In a script, the same moment is seen from each earlier camera.
      if (!partner.is_shown() || !earlier->is_shown()) earlier->index = index;
      const Point shift = ShiftBetween(*earlier, index);
      if (shift != Point{} && KeepsDitherPhase(shift)) return Judge(frames, index, *earlier, tally);
    }
    return step;
  }

  Judgement JudgeOutOfPhase(const FramePair& pair, Tally& tally) {
    const Point shift = ShiftBetween(pair.partner_id, pair.index);
    if (Matches(pair, shift)) {
      // This says nothing of the partner's own step, unless it has none.
      const bool is_first = !order_.Partner(pair.partner_id.index, Across::kCameras);
      return Record(pair, shift, is_first, tally);
    }
    if (const std::optional<Point> actual = FindOtherShift(pair, shift)) {
      Matches(pair, shift);
      return Counterexample{
          {absl::StrCat(Name(), " shifted by ", Spelled(-*actual), ", not by ", Spelled(-shift)),
           pair.partner_id, &wrong_}};
    }
    return Gap{absl::StrCat(Name(), " did not shift by ", Spelled(-shift),
                            ", which may be its dither; it needs another frame that is a multiple "
                            "of 8 pixels away")};
  }

  // A shift near `expected`, along the same axes, that matches exactly.
  std::optional<Point> FindOtherShift(const FramePair& pair, Point expected) {
    // The edge of a sparse dither can move by a pixel and not show it.
    if (Matches(pair, {})) return std::nullopt;
    const Point reach{expected.x == 0 ? 0 : kDitherPeriod, expected.y == 0 ? 0 : kDitherPeriod};
    for (Coord y = -reach.y; y <= reach.y; ++y) {
      for (Coord x = -reach.x; x <= reach.x; ++x) {
        if (Matches(pair, expected + Point{x, y})) return expected + Point{x, y};
      }
    }
    return std::nullopt;
  }

  std::span<const LayerInfo> layers_;
  const FrameOrder& order_;
  bool may_be_absent_;
  std::vector<Subject> subjects_;
  LayerProbe probe_;
  Bitmap wrong_;
  // The subject being judged, and whether it was seen to follow the camera.
  size_t part_ = 0;
  bool moved_ = false;
};

absl::StatusOr<Claim> Prepare(const pb::Scroll& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(const std::vector<int> layers, FindSubjects(message.layers(), context));
  ASSIGN_OR_RETURN(const Parallax claimed, In("parallax", ReadParallax(message.parallax())));
  std::vector<Subject> subjects;
  for (const int layer : layers) {
    const LayerInfo& info = context.layers[layer];
    if (info.visible_only) {
      return InvalidField("layers", Quoted(info.name),
                          " is captured with and without, which hides too much; capture it alone");
    }
    subjects.push_back({layer, message.has_parallax() ? claimed : info.parallax.value_or(claimed)});
  }
  return Claim{
      .make_checker = CheckerOf<ScrollChecker>(context, subjects),
      .needs = {.layers = layers, .subjects = layers, .pairs = Across::kCameras},
      .parts = subjects.size(),
      .vacuous_reason = "no move of the camera shifts all the layers while they are in view"};
}

const bool kRegistered = RegisterClaim(Prepare);

}  // namespace
}  // namespace frameproof
