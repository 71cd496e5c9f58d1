#include "renderer/scene/scene.h"
#include "server/checks/claim.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

// How many cameras back to look for a shift that keeps a captured dither in phase.
constexpr int kLookBack = 64;

struct Subject {
  int layer;
  Parallax parallax;
};

class ScrollChecker final : public Checker {
 public:
  ScrollChecker(std::span<const LayerInfo> layers, const FrameOrder* order,
                std::vector<Subject> subjects)
      : layers_(layers), order_(*order), subjects_(std::move(subjects)), probe_(layers) {}

  Finding Examine(FrameSource& frames, int64_t index, pb::Figures& figures) override {
    size_t shown = 0;
    for (const Subject& subject : subjects_) {
      ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
      if (auto fault = FindDisagreement(*frame, {&subject.layer, 1}, layers_, probe_, wrong_))
        return fault;
      const bool dithered = !frame->is_rendered() && frame->view().target == Target::kOneBit;
      ASSIGN_OR_RETURN(
          std::optional<Fault> fault,
          WithPair(frames, FindEarlier(index, subject, dithered), index,
                   [&](const FramePair& pair) { return Compare(pair, subject, shown); }));
      if (fault) return fault;
    }
    figures.set_examined(figures.examined() + (shown == subjects_.size()));
    return std::nullopt;
  }

 private:
  std::optional<int64_t> FindEarlier(int64_t index, const Subject& subject, bool dithered) const {
    std::optional<int64_t> earlier = order_.EarlierCamera(index);
    if (!dithered) return earlier;
    const Point offset = subject.parallax.Offset(order_.CameraOf(index));
    for (int back = 0; earlier && back < kLookBack;
         ++back, earlier = order_.EarlierCamera(*earlier)) {
      const Point shift = offset - subject.parallax.Offset(order_.CameraOf(*earlier));
      if (shift != Point{} && shift.x % 8 == 0 && shift.y % 8 == 0) return earlier;
    }
    return std::nullopt;
  }

  // Counts the subject in `shown` if the camera moved and the overlap held some of it.
  Finding Compare(const FramePair& pair, const Subject& subject, size_t& shown) {
    const Point from = pair.earlier.view().camera;
    const Point to = pair.later.view().camera;
    const Point shift = subject.parallax.Offset(to) - subject.parallax.Offset(from);
    const Rect screen = pair.later.image().bounds();
    const Rect overlap = Intersection(screen, screen - shift);
    const std::string& name = layers_[subject.layer].name;
    if (overlap.empty()) {
      return Fault{absl::StrCat("the two views of ", Quoted(name), " don't overlap"),
                   pair.earlier_index};
    }
    const LayerOutput& earlier = pair.earlier.UnditheredOutput(subject.layer, screen);
    const LayerOutput& later = pair.later.UnditheredOutput(subject.layer, screen);
    wrong_.Reset(screen.size());
    if (probe_.AddChange(earlier, later, overlap, shift, wrong_)) {
      return Fault{absl::StrCat(Quoted(name), " did not shift by ", Spelled(-shift), ": ",
                                Counted(wrong_.Count(), "pixel"), " differ"),
                   pair.earlier_index, &wrong_};
    }
    probe_.AddStamp(later, overlap, wrong_);
    const bool fixed = subject.parallax.x == 0 && subject.parallax.y == 0;
    shown += (fixed ? from != to : shift != Point{}) && wrong_.Count() > 0;
    return std::nullopt;
  }

  std::span<const LayerInfo> layers_;
  const FrameOrder& order_;
  std::vector<Subject> subjects_;
  LayerProbe probe_;
  Bitmap wrong_;
};

}  // namespace

absl::StatusOr<Claim> Prepare(const pb::Scroll& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(const std::vector<int> layers, FindSubjects(message.layers(), context));
  ASSIGN_OR_RETURN(const Parallax claimed, In("parallax", ReadParallax(message.parallax())));
  std::vector<Subject> subjects;
  for (const int layer : layers) {
    const LayerInfo& info = context.layers[layer];
    if (info.visible_only) {
      return Invalid("layers: ", Quoted(info.name),
                     " is captured with and without, which hides too much; capture it alone");
    }
    subjects.push_back({layer, message.has_parallax() ? claimed : info.parallax.value_or(claimed)});
  }
  return ClaimOf<ScrollChecker>(
      "no move of the camera at one tick shifts all the layers while they are in view (in captured "
      "one-bit frames, by a multiple of 8)",
      context.layers, &context.order, subjects);
}

}  // namespace frameproof
