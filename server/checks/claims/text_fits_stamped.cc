#include "server/checks/claims/text_fits_stamped.h"

#include "server/checks/claims/checker_parts.h"
#include "server/checks/claims/text_trials.h"

namespace frameproof {
namespace {

// Text that ends this near the screen's edge may go on beyond it, after a space.
constexpr Coord kSpaceWidth = 8;

struct Setup {
  std::vector<int> subjects;
  Rect box;
  bool may_touch_edge = false;
  // A trial's variables are places in `names`.
  std::vector<Trial> trials;
  std::vector<std::string> names;
};

class StampChecker final : public Checker {
 public:
  StampChecker(const ClaimContext& context, std::shared_ptr<const Setup> setup)
      : may_be_absent_(context.may_be_absent), setup_(std::move(setup)), probe_(context.layers) {}

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    grows_left_ = grows_right_ = false;
    for (size_t variable = 0; variable < setup_->names.size(); ++variable) {
      ASSIGN_OR_RETURN(const bool shown, Shows(frames, index, variable));
      if (!shown)
        return Mistake{
            {"none of these layers changes with the variable " + Quoted(setup_->names[variable])}};
    }
    std::vector<const Trial*> failed;
    std::optional<Gap> gap;
    bool is_of_table = false;
    bool any_shown = false;
    for (const Trial& trial : setup_->trials) {
      RETURN_IF_ERROR(TakeStamp(frames, index, trial.values).status());
      tally.figures.set_texts(tally.figures.texts() + 1);
      const Rect taken = stamp_.SetBounds();
      any_shown |= !taken.empty();
      if (!taken.empty() && !setup_->box.Contains(taken)) {
        failed.push_back(&trial);
      } else if (!gap) {
        gap = FindGap(trial, taken);
        // A golden may fill a gap, but doesn't show a table's strings.
        is_of_table = !trial.values.empty();
      }
    }
    if (!setup_->names.empty()) {
      RETURN_IF_ERROR(TakeStamp(frames, index, {}).status());
      const Rect taken = stamp_.SetBounds();
      if (!taken.empty() && !setup_->box.Contains(taken)) failed.push_back(&OwnText());
    }
    if (!failed.empty() || (any_shown && !gap)) tally.Examined();
    if (!failed.empty()) return Blame(frames, index, failed);
    if (gap && is_of_table) return Mistake{{gap->reason}};
    if (gap) return *gap;
    tally.Judged(index);
    return Holds{};
  }

 private:
  absl::StatusOr<Frame*> TakeStamp(FrameSource& frames, int64_t index,
                                   std::span<const Override> values) {
    std::map<std::string, std::string> named;
    for (const Override& value : values) named[setup_->names[value.variable]] = value.value;
    ASSIGN_OR_RETURN(Frame* const frame,
                     named.empty() ? frames.Get(index) : frames.GetVariant(index, named));
    stamp_.Reset(frame->image().size());
    for (const int layer : setup_->subjects) probe_.AddStamp(*frame, layer, stamp_);
    return frame;
  }

  // A game that ignores a variable would pass any string. This also notes which way text grows.
  absl::StatusOr<bool> Shows(FrameSource& frames, int64_t index, size_t variable) {
    const std::array<Override, 2> values = {{{variable, "1"}, {variable, "888"}}};
    ASSIGN_OR_RETURN(Frame* const first, TakeStamp(frames, index, {&values[0], 1}));
    const Surface<Color> shorter = ColorsOf(first->image());
    const Rect narrow = stamp_.SetBounds();
    ASSIGN_OR_RETURN(Frame* const second, TakeStamp(frames, index, {&values[1], 1}));
    const Rect wide = stamp_.SetBounds();
    // A digit's own shape moves either end a little.
    const Coord least = std::max<Coord>((wide.width - narrow.width) / 4, 0);
    grows_left_ |= narrow.x - wide.x > least;
    grows_right_ |= wide.right() - narrow.right() > least;
    bool differs = false;
    stamp_.ForEach([&](Point at) { differs |= shorter.Row(at.y)[at.x] != second->image().At(at); });
    return differs;
  }

  std::optional<Gap> FindGap(const Trial& trial, const Rect& taken) const {
    const std::string which = trial.label.empty() ? "" : trial.label + ": ";
    const auto is_blank = [](const Override& value) {
      return value.value.find_first_not_of(' ') == std::string::npos;
    };
    if (taken.empty()) {
      const bool expected = !trial.values.empty() && std::ranges::all_of(trial.values, is_blank);
      return expected || may_be_absent_
                 ? std::nullopt
                 : std::optional(Absent(which + "the layers wrote no pixels"));
    }
    if (setup_->may_touch_edge || !MayGoOffScreen(taken)) return std::nullopt;
    return Gap{which +
               "the text is at the screen's edge, and may go on beyond it; move it in, or if that "
               "is meant, set `may_touch_edge`"};
  }

  bool MayGoOffScreen(const Rect& taken) const {
    const Size screen = stamp_.size();
    const Coord right_margin = screen.width - taken.right();
    const bool starts_at_left = grows_right_ && !grows_left_;
    return (taken.x == 0 && !starts_at_left) || (taken.x < kSpaceWidth && grows_left_) ||
           (right_margin < kSpaceWidth && (grows_right_ || setup_->box.right() >= screen.width)) ||
           taken.y == 0 || taken.bottom() == screen.height;
  }

  Finding Blame(FrameSource& frames, int64_t index, std::span<const Trial* const> failed) {
    ASSIGN_OR_RETURN(Frame* const shown, TakeStamp(frames, index, failed[0]->values));
    const Rect taken = stamp_.SetBounds();
    const std::string trouble =
        absl::StrCat("the text overflows the box by ", Overflow(taken, setup_->box),
                     stamp_.bounds().Contains(taken.Grown(1)) ? "" : ", or more off screen");
    stamp_.Paint(setup_->box, kClearBits);
    return Counterexample{
        {.reason = ListFailures(failed, trouble), .wrong = &stamp_, .shown = shown}};
  }

  bool may_be_absent_;
  std::shared_ptr<const Setup> setup_;
  LayerProbe probe_;
  Bitmap stamp_;
  bool grows_left_ = false;
  bool grows_right_ = false;
};

}  // namespace

absl::StatusOr<Claim> PrepareStamped(const pb::TextFits& message, const ClaimContext& context) {
  auto setup = std::make_shared<Setup>();
  ASSIGN_OR_RETURN(setup->subjects, FindSubjects(message.layers(), context));
  ASSIGN_OR_RETURN(setup->box, In("box", ReadRect(message.box())));
  setup->may_touch_edge = message.may_touch_edge();
  if (setup->box.empty()) {
    return InvalidField("box", "another engine's text needs one, with a width and a height");
  }
  if (context.origin != Origin::kGame && !message.table().empty()) {
    return InvalidField(
        "table",
        "captured frames can't be drawn again with other strings; use a `game` or a scene");
  }
  // A game doesn't say which variables it has.
  const auto number = [&names = setup->names](const std::string& name) -> absl::StatusOr<size_t> {
    const size_t place = std::ranges::find(names, name) - names.begin();
    if (place == names.size()) names.push_back(name);
    return place;
  };
  ASSIGN_OR_RETURN(setup->trials, ReadTrials(message, context.read, {.find = number}));
  return Claim{CheckerOf<StampChecker>(context, std::shared_ptr<const Setup>(setup)),
               {.layers = setup->subjects, .subjects = setup->subjects}};
}

}  // namespace frameproof
