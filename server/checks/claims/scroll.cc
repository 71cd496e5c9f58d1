#include <map>

#include "absl/container/inlined_vector.h"
#include "absl/numeric/int128.h"
#include "absl/strings/str_join.h"
#include "renderer/scene/scene.h"
#include "server/checks/claims/checker_parts.h"
#include "server/checks/claims/slips.h"

namespace frameproof {
namespace {

constexpr int kWholeFrame = -1;
// Dither is anchored to the screen, and repeats after this many pixels.
constexpr Coord kDitherPeriod = 8;
// How far from the right shift to look for the one that really happened.
constexpr Coord kDriftReach = 8;
// How many cameras back to look for one that is a whole number of pixels away.
constexpr int kLookBack = 64;
// Where none is, a wrong speed shows over this many pixels, or over this many long steps.
constexpr Coord kStridePixels = 24;
constexpr int kStrideSteps = 4;

using Shifts = absl::InlinedVector<Point, 4>;
using Anchors = absl::InlinedVector<FrameId, 2>;

struct Subject {
  int layer;
  Parallax parallax;
};

// The floor and the ceiling of a camera's move along one axis, times the parallax, in pixels.
std::pair<Coord, Coord> Rounded(Coord move, Coord parallax) {
  constexpr Coord kUnit = Camera::kPixel * Parallax::kOne;
  const absl::int128 scaled = absl::int128(move) * parallax;
  const auto towards_zero = static_cast<Coord>(scaled / kUnit);
  const auto rest = static_cast<Coord>(scaled % kUnit);
  return {towards_zero - (rest < 0), towards_zero + (rest > 0)};
}

// Every shift that some rounding gives. The first is the one that rounding down does.
Shifts AnyRounding(Camera from, Camera to, const Parallax& parallax) {
  const auto [low_x, high_x] = Rounded(to.x - from.x, parallax.x);
  const auto [low_y, high_y] = Rounded(to.y - from.y, parallax.y);
  Shifts shifts = {{Rounded(to.x, parallax.x).first - Rounded(from.x, parallax.x).first,
                    Rounded(to.y, parallax.y).first - Rounded(from.y, parallax.y).first}};
  for (Coord y = low_y; y <= high_y; ++y) {
    for (Coord x = low_x; x <= high_x; ++x) {
      if (Point{x, y} != shifts[0]) shifts.push_back({x, y});
    }
  }
  return shifts;
}

// Whether a pixel near `at` differs from those on both sides of it, as some do in any dither.
bool IsGrainy(const Image& image, Point at) {
  const Rect near =
      Intersection(Rect::Of(at, {1, 1}).Grown(kDitherPeriod / 2), image.bounds().Grown(-1));
  for (Coord y = near.y; y < near.bottom(); ++y) {
    for (Coord x = near.x; x < near.right(); ++x) {
      const Color color = image.At({x, y});
      if (color != image.At({x - 1, y}) && color != image.At({x + 1, y}) &&
          color != image.At({x, y - 1}) && color != image.At({x, y + 1}))
        return true;
    }
  }
  return false;
}

class ScrollChecker final : public Checker {
 public:
  ScrollChecker(const ClaimContext& context, std::vector<Subject> subjects,
                std::vector<Rect> except)
      : layers_(context.layers),
        order_(context.order),
        origin_(context.origin),
        may_be_absent_(context.may_be_absent),
        subjects_(std::move(subjects)),
        except_(std::move(except)),
        probe_(layers_) {}

  void ListPartners(int64_t index, std::vector<FrameId>& out) const override {
    const std::optional<FrameId> partner = order_.Partner(index, Across::kCameras);
    if (!partner) return;
    out.push_back(*partner);
    for (const Subject& subject : subjects_) {
      for (const FrameId anchor : FindAnchors(index, *partner, subject)) out.push_back(anchor);
    }
  }

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    const std::optional<FrameId> partner = order_.Partner(index, Across::kCameras);
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    Judgement first_gap = partner ? Judgement(Holds{}) : Unpaired(Across::kCameras);
    size_t moved = 0;
    agreed_.clear();
    for (part_ = 0; part_ < subjects_.size(); ++part_) {
      if (!partner) {
        if (may_be_absent_ || is_whole_frame() || probe_.Writes(*frame, subject().layer)) continue;
        return Absent(Name() + " wrote no pixels");
      }
      moved_ = false;
      ASSIGN_OR_RETURN(Judgement judgement, JudgeSubject(frames, index, *partner, tally));
      moved += moved_;
      if (std::holds_alternative<Holds>(judgement)) continue;
      if (std::holds_alternative<Counterexample>(judgement)) tally.Examined();
      if (!std::holds_alternative<Gap>(judgement)) return judgement;
      if (std::holds_alternative<Holds>(first_gap)) first_gap = std::move(judgement);
    }
    if (moved == subjects_.size()) tally.Examined();
    return first_gap;
  }

 private:
  const Subject& subject() const { return subjects_[part_]; }
  bool is_whole_frame() const { return subject().layer == kWholeFrame; }
  std::string Name() const {
    return is_whole_frame() ? "the picture" : Quoted(layers_[subject().layer].name);
  }

  // Our renderer rounds down, and whole captured cameras are held to that. Otherwise any rounding
  // will do.
  bool RoundsDown(Camera from, Camera to) const {
    return origin_ != Origin::kGame && from.is_whole() && to.is_whole();
  }

  // Steps of under a pixel allow a world that never moves, or one that moves at each. So a frame is
  // also held to an earlier one, from which it must have shifted by whole pixels if any is so; or
  // else to one that is a pixel away, and to one that is a stride away.
  Anchors FindAnchors(int64_t index, FrameId partner, const Subject& subject) const {
    const std::optional<Camera> to = order_.CameraOf(index);
    if (!to) return {FrameId{index, partner.camera_of, /*must_move=*/true, /*strides=*/true}};
    std::optional<FrameId> earlier = partner;
    Anchors anchors;
    for (int back = 0; earlier && back < kLookBack; ++back) {
      const Camera from = *order_.CameraOf(earlier->camera_of);
      if (back == 0 && RoundsDown(from, *to)) return {};
      const Shifts shifts = AnyRounding(from, *to, subject.parallax);
      if (back == 0 && shifts.size() == 1) return {};
      if (std::ranges::count(shifts, Point{}) == 0) {
        if (shifts.size() == 1) return {*earlier};
        const Coord length = std::max(std::abs(shifts[0].x), std::abs(shifts[0].y));
        if (anchors.empty() || back < kStrideSteps || length <= kStridePixels) {
          if (anchors.size() == 2) anchors.pop_back();
          anchors.push_back(*earlier);
        }
      }
      earlier = order_.Partner(earlier->camera_of, Across::kCameras);
      // In a script, the same moment is seen from each earlier camera.
      if (earlier && (!partner.is_shown() || !earlier->is_shown())) earlier->index = index;
    }
    if (!anchors.empty() && anchors[0] == partner) anchors.erase(anchors.begin());
    return anchors;
  }

  Finding JudgeSubject(FrameSource& frames, int64_t index, FrameId partner, Tally& tally) {
    const auto compare = [&](const FramePair& pair) { return Finding(Compare(pair, tally)); };
    ASSIGN_OR_RETURN(Judgement step, WithPair(frames, index, partner, compare));
    if (!std::holds_alternative<Holds>(step)) return step;
    for (const FrameId anchor : FindAnchors(index, partner, subject())) {
      ASSIGN_OR_RETURN(Judgement stride, WithPair(frames, index, anchor, compare));
      // The step alone is enough where the anchor is too far away to share a view.
      const bool is_out_of_view =
          std::holds_alternative<Gap>(stride) && !tally.in_doubt.Contains(index);
      if (!std::holds_alternative<Holds>(stride) && !is_out_of_view) return stride;
    }
    tally.Judged(partner, part_);
    tally.Judged(index, part_);
    return step;
  }

  Judgement Compare(const FramePair& pair, Tally& tally) {
    const Camera from = pair.partner.camera();
    const Camera to = pair.frame.camera();
    if (std::optional<Gap> gap = FindUnfollowedMove(order_, pair, tally)) return *gap;
    Shifts allowed = AnyRounding(from, to, subject().parallax);
    if (RoundsDown(from, to)) allowed.resize(1);
    if (OverlapOf(pair, allowed[0]).empty()) {
      return Gap{absl::StrCat("its view of ", Name(),
                              " and the one before don't overlap; move in smaller steps")};
    }
    Point best;
    int64_t fewest = INT64_MAX;
    for (const Point shift : allowed) {
      const int64_t count = CountWrong(pair, shift);
      if (count == 0) return CheckTogether(pair, allowed, shift);
      if (count < fewest) std::tie(best, fewest) = std::pair(shift, count);
    }
    const bool may_be_dither = IsDithered(pair.frame) && MayBeDither(pair, allowed);
    if (!tally.wants_reasons && !may_be_dither) return Counterexample{};

    const auto spell = [](std::string* out, Point shift) { out->append(Spelled(-shift)); };
    const std::string failure =
        absl::StrCat(Name(), " did not shift by ", absl::StrJoin(allowed, " or ", spell));
    const std::optional<Point> drift = FindDrift(pair, best, from, to, may_be_dither);
    if (may_be_dither && !drift) {
      tally.in_doubt.Add(pair.index);
      return Gap{failure + ", which may be its dither; move in steps that are a multiple of 8"};
    }
    CountWrong(pair, best);
    const std::string kind = !drift              ? Explain(pair, best)
                             : *drift == Point{} ? "a drift: it stood still"
                                                 : "a drift: it moved by " + SpelledMove(-*drift);
    return Counterexample{
        {absl::StrCat(failure, " as one piece, on ", Counted(fewest, "pixel"), ": ", kind),
         pair.partner_id, &wrong_}};
  }

  // For a pair that matches at `shift`. Where there is a choice of rounding, the layers must all
  // have made the same one.
  Judgement CheckTogether(const FramePair& pair, const Shifts& allowed, Point shift) {
    if (allowed.size() == 1 || subjects_.size() == 1) return CheckInView(pair, shift);
    Shifts& agreed = agreed_.try_emplace(pair.partner_id, allowed).first->second;
    Shifts matching;
    for (const Point other : agreed) {
      if (other == shift || CountWrong(pair, other) == 0) matching.push_back(other);
    }
    if (!matching.empty()) return CheckInView(pair, (agreed = matching)[0]);
    CountWrong(pair, agreed[0]);
    return Counterexample{
        {absl::StrCat("the layers did not shift as one piece: jitter: ", Name(), " moved by ",
                      SpelledMove(-shift), " while those listed before it moved by ",
                      SpelledMove(-agreed[0])),
         pair.partner_id, &wrong_}};
  }

  // For a pair that matches. It shows nothing unless some of the subject is seen in both views.
  Judgement CheckInView(const FramePair& pair, Point shift) {
    const bool fixed = subject().parallax.x == 0 && subject().parallax.y == 0;
    std::string absence;
    if (!is_whole_frame() && !WritesWhatIsCompared(pair, shift)) {
      absence = Name() + " wrote no pixels that stay in view";
      if (!except_.empty()) absence += " and outside `except`";
    } else if (shift != Point{} && AreAlike(pair) &&
               (is_whole_frame() || CountWrong(pair, {}) > 0)) {
      absence =
          is_whole_frame() ? "nothing in view shows the move" : Name() + " moved out of sight";
    }
    moved_ |= absence.empty() && (fixed || shift != Point{});
    if (absence.empty() || may_be_absent_) return Holds{};
    return Absent(absence);
  }

  bool WritesWhatIsCompared(const FramePair& pair, Point shift) {
    if (except_.empty()) return probe_.Writes(OutputOf(pair.frame), OverlapOf(pair, shift));
    wrong_.Reset(pair.frame.size());
    probe_.AddStamp(OutputOf(pair.frame), OverlapOf(pair, shift), wrong_);
    return CountOutsideExceptions(shift) > 0;
  }

  bool AreAlike(const FramePair& pair) {
    if (pair.frame.scene() != nullptr && except_.empty()) {
      // A small part usually shows that they aren't, and spares drawing the rest.
      const Rect screen = Rect::Of(pair.frame.size());
      const Rect part = Intersection(screen, {screen.width / 2, 2 * screen.height / 3, 48, 4});
      if (differ_.Compare(pair.partner.scene()->Part(part), pair.frame.scene()->Part(part), part)
              .Count() > 0)
        return false;
    }
    return CountWrongIn(pair.partner.image(), pair.frame.image(), {}) == 0;
  }

  // A scene's layers can be had before they are dithered.
  bool IsDithered(Frame& frame) const {
    return frame.view().target == Target::kOneBit &&
           (origin_ != Origin::kScene || is_whole_frame());
  }

  // Whether some shift's wrong pixels repeat along it, as those of a dither that is out of phase
  // do.
  bool MayBeDither(const FramePair& pair, const Shifts& shifts) {
    return std::ranges::any_of(shifts, [&](Point shift) {
      const Point period =
          shift.x % kDitherPeriod != 0 ? Point{kDitherPeriod, 0} : Point{0, kDitherPeriod};
      if (shift.x % kDitherPeriod == 0 && shift.y % kDitherPeriod == 0) return false;
      const int64_t count = CountWrong(pair, shift);
      int64_t in_texture = 0;
      wrong_.ForEach([&](Point at) {
        const bool stayed = pair.frame.image().At(at) == pair.partner.image().At(at);
        in_texture += stayed && (wrong_.At(at - period) || wrong_.At(at + period)) &&
                      IsGrainy(pair.frame.image(), at);
      });
      return in_texture >= count / 2 && in_texture > 0;
    });
  }

  const LayerOutput& OutputOf(Frame& frame) const {
    SceneFrame* const drawn = frame.scene();
    const Rect screen = Rect::Of(frame.size());
    return drawn != nullptr ? drawn->UnditheredOutput(subject().layer, screen)
                            : frame.Output(subject().layer, screen);
  }

  static Rect OverlapOf(const FramePair& pair, Point shift) {
    const Rect screen = Rect::Of(pair.frame.size());
    return Intersection(screen, screen - shift);
  }

  // Each marks in wrong_ where the later picture is not the earlier one shifted, and counts it.
  int64_t CountWrongIn(const Image& earlier, const Image& later, Point shift) {
    const Rect overlap = Intersection(later.bounds(), later.bounds() - shift);
    wrong_.Reset(later.size());
    wrong_.Paint(differ_.Compare(earlier, later, overlap, shift), overlap.origin(), overlap,
                 kSetBits);
    return CountOutsideExceptions(shift);
  }

  int64_t CountWrong(const FramePair& pair, Point shift) {
    const Rect overlap = OverlapOf(pair, shift);
    if (overlap.empty()) return INT64_MAX;
    if (is_whole_frame()) return CountWrongIn(pair.partner.image(), pair.frame.image(), shift);
    wrong_.Reset(pair.frame.size());
    const bool any =
        probe_.AddChange(OutputOf(pair.partner), OutputOf(pair.frame), overlap, shift, wrong_);
    return any ? CountOutsideExceptions(shift) : 0;
  }

  int64_t CountOutsideExceptions(Point shift) {
    for (const Rect& area : except_) {
      wrong_.Paint(area, kClearBits);
      wrong_.Paint(area - shift, kClearBits);
    }
    return wrong_.Count();
  }

  // Another shift, along the axes on which the camera moved, that matches exactly.
  std::optional<Point> FindDrift(const FramePair& pair, Point near, Camera from, Camera to,
                                 bool may_be_dither) {
    // The edge of a sparse dither can move by a pixel and not show it.
    if (CountWrong(pair, {}) == 0) return may_be_dither ? std::nullopt : std::optional(Point{});
    for (Coord by = 1; by <= kDriftReach; ++by) {
      for (const Coord x : {Coord{0}, -by, by}) {
        for (const Coord y : {Coord{0}, -by, by}) {
          const bool along = by == 1 || ((x == 0 || from.x != to.x) && (y == 0 || from.y != to.y));
          if (along && CountWrong(pair, near + Point{x, y}) == 0) return near + Point{x, y};
        }
      }
    }
    return std::nullopt;
  }

  // Requires wrong_ to be for this shift.
  std::string Explain(const FramePair& pair, Point shift) {
    if (is_whole_frame())
      return ExplainSlip(pair.partner.image(), pair.frame.image(), shift, wrong_);
    const LayerOutput& earlier = OutputOf(pair.partner);
    const LayerOutput& later = OutputOf(pair.frame);
    return ExplainSlip(Flattened(earlier), Flattened(later), shift, wrong_);
  }

  std::span<const LayerInfo> layers_;
  const FrameOrder& order_;
  Origin origin_;
  bool may_be_absent_;
  std::vector<Subject> subjects_;
  std::vector<Rect> except_;
  LayerProbe probe_;
  Differ differ_;
  Bitmap wrong_;
  // The subject being judged, and whether it was seen to follow the camera.
  size_t part_ = 0;
  bool moved_ = false;
  // By partner, the shifts that every subject so far matches.
  std::map<FrameId, Shifts> agreed_;
};

absl::StatusOr<Claim> Prepare(const pb::Scroll& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(const std::vector<int> layers,
                   FindLayers("layers", message.layers(), context.layers));
  ASSIGN_OR_RETURN(const Parallax claimed, In("parallax", ReadParallax(message.parallax())));
  ASSIGN_OR_RETURN(const std::vector<Rect> except, ReadRects("except", message.except()));
  std::vector<Subject> subjects;
  if (layers.empty()) subjects.push_back({kWholeFrame, claimed});
  for (const int layer : layers) {
    const LayerInfo& info = context.layers[layer];
    if (info.visible_only) {
      return InvalidField("layers", Quoted(info.name),
                          " is captured with and without, which hides too much; capture it alone");
    }
    subjects.push_back({layer, message.has_parallax() ? claimed : info.parallax.value_or(claimed)});
  }
  return Claim{
      .make_checker = CheckerOf<ScrollChecker>(context, subjects, except),
      .needs = {.layers = layers, .subjects = layers, .pairs = Across::kCameras},
      .parts = subjects.size(),
      .vacuous_reason = "no move of the camera shifts the whole subject while it is in view"};
}

const bool kRegistered = RegisterClaim(Prepare);

}  // namespace
}  // namespace frameproof
