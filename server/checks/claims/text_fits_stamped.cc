#include "server/checks/claims/text_fits_stamped.h"

#include <array>

#include "renderer/base/unicode.h"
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

// A text without one of its characters.
struct Split {
  std::string With(absl::string_view middle) const { return absl::StrCat(before, middle, after); }

  absl::string_view before;
  absl::string_view after;
};

// At its first character that has ink, and at its last. Empty if it has none.
std::vector<Split> SplitAtEnds(absl::string_view text) {
  std::vector<Split> ends;
  for (absl::string_view rest = text; !rest.empty();) {
    const absl::string_view before = text.substr(0, text.size() - rest.size());
    if (!IsSpacingGraphic(TakeCodePoint(rest))) continue;
    if (ends.size() == 2) ends.pop_back();
    ends.push_back({before, rest});
  }
  return ends;
}

class StampChecker final : public Checker {
 public:
  StampChecker(const ClaimContext& context, std::shared_ptr<const Setup> setup)
      : layers_(context.layers),
        may_be_absent_(context.may_be_absent),
        setup_(std::move(setup)),
        probe_(context.layers),
        tells_digits_apart_(setup_->names.size()) {}

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    for (size_t variable = 0; variable < setup_->names.size(); ++variable) {
      // A game that ignores a variable would pass any string.
      ASSIGN_OR_RETURN(const bool shown,
                       AreUnlike(frames, index, {{variable, "888"}}, {{variable, "1"}}));
      if (!shown)
        return Mistake{
            {"none of these layers changes with the variable " + Quoted(setup_->names[variable])}};
      ASSIGN_OR_RETURN(tells_digits_apart_[variable],
                       AreUnlike(frames, index, {{variable, "8"}}, {{variable, "0"}}));
    }
    std::vector<const Trial*> failed;
    std::optional<Gap> gap;
    bool any_shown = false;
    for (const Trial& trial : setup_->trials) {
      RETURN_IF_ERROR(TakeStamp(frames, index, trial.values).status());
      tally.figures.set_texts(tally.figures.texts() + 1);
      const Rect taken = stamp_.SetBounds();
      any_shown |= !taken.empty();
      std::optional<Gap> own_gap = FindGap(trial, taken);
      ASSIGN_OR_RETURN(const bool fits, taken.empty() ? true
                                        : !setup_->box.Contains(taken)
                                            ? false
                                            : EndsShow(frames, index, trial));
      if (!fits) {
        failed.push_back(&trial);
      } else if (!gap) {
        gap = std::move(own_gap);
      }
    }
    if (!setup_->names.empty()) {
      RETURN_IF_ERROR(TakeStamp(frames, index, {}).status());
      const Rect taken = stamp_.SetBounds();
      if (!taken.empty() && !setup_->box.Contains(taken)) failed.push_back(&OwnText());
    }
    if (!failed.empty() || (any_shown && !gap)) tally.Examined();
    if (!failed.empty()) return Blame(frames, index, failed);
    // A golden may fill a gap, but doesn't show a table's strings.
    if (gap && !setup_->names.empty()) return Mistake{{gap->reason}};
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
    absent_.reset();
    for (const int layer : setup_->subjects) {
      probe_.AddStamp(*frame, layer, stamp_);
      if (!probe_.Writes(*frame, layer)) absent_ = layer;
    }
    return frame;
  }

  // Whether the subjects look different with two sets of values.
  absl::StatusOr<bool> AreUnlike(FrameSource& frames, int64_t index,
                                 const std::vector<Override>& one,
                                 const std::vector<Override>& other) {
    ASSIGN_OR_RETURN(Frame* const first, TakeStamp(frames, index, one));
    const Image picture = Enlarged(first->image(), 1);
    const Bitmap written = std::move(stamp_);
    ASSIGN_OR_RETURN(Frame* const second, TakeStamp(frames, index, other));
    stamp_.Paint(written, kSetBits);
    return differ_.Compare(picture, second->image()).CountCommon(stamp_) > 0;
  }

  // What is off screen or clipped is in no stamp. It is found since changing it changes nothing.
  absl::StatusOr<bool> EndsShow(FrameSource& frames, int64_t index, const Trial& trial) {
    for (size_t i = 0; i < trial.values.size(); ++i) {
      const auto shows = [&](std::string one, std::string other) {
        std::array values = {trial.values, trial.values};
        values[0][i].value = std::move(one);
        values[1][i].value = std::move(other);
        return AreUnlike(frames, index, values[0], values[1]);
      };
      for (const Split& end : SplitAtEnds(trial.values[i].value)) {
        // Centred text moves when it loses a character, but not when one digit replaces another.
        ASSIGN_OR_RETURN(const bool is_seen, tells_digits_apart_[trial.values[i].variable]
                                                 ? shows(end.With("8"), end.With("0"))
                                                 : shows(end.With(""), trial.values[i].value));
        if (!is_seen) return false;
      }
    }
    return true;
  }

  std::optional<Gap> FindGap(const Trial& trial, const Rect& taken) const {
    const std::string which = trial.label.empty() ? "" : trial.label + ": ";
    const auto is_blank = [](const Override& value) { return SplitAtEnds(value.value).empty(); };
    // A blank string may leave its own layer empty, but only a blank row may leave them all so.
    const int64_t blanks = std::ranges::count_if(trial.values, is_blank);
    const bool is_expected = blanks > 0 && (!taken.empty() || blanks == std::ssize(trial.values));
    if (absent_ && !may_be_absent_ && !is_expected)
      return Absent(which + Quoted(layers_[*absent_].name) + " wrote no pixels");
    if (taken.empty() || setup_->may_touch_edge || !MayGoOffScreen(taken)) return std::nullopt;
    return Gap{which +
               "the text is at the screen's edge, and may go on beyond it; move it in, or if that "
               "is meant, set `may_touch_edge`"};
  }

  bool MayGoOffScreen(const Rect& taken) const {
    const Size screen = stamp_.size();
    return !Rect::Of(screen).Contains(taken.Grown(1)) ||
           (setup_->box.right() >= screen.width && taken.right() + kSpaceWidth > screen.width);
  }

  Finding Blame(FrameSource& frames, int64_t index, std::span<const Trial* const> failed) {
    ASSIGN_OR_RETURN(Frame* const shown, TakeStamp(frames, index, failed[0]->values));
    const Rect taken = stamp_.SetBounds();
    if (setup_->box.Contains(taken)) {
      return Counterexample{
          {.reason = ListFailures(failed,
                                  "the text is cut off: its first or last character doesn't show"),
           .wrong = &stamp_,
           .shown = shown}};
    }
    const std::string trouble =
        absl::StrCat("the text overflows the box by ", Overflow(taken, setup_->box),
                     stamp_.bounds().Contains(taken.Grown(1)) ? "" : ", or more off screen");
    stamp_.Paint(setup_->box, kClearBits);
    return Counterexample{
        {.reason = ListFailures(failed, trouble), .wrong = &stamp_, .shown = shown}};
  }

  std::span<const LayerInfo> layers_;
  bool may_be_absent_;
  std::shared_ptr<const Setup> setup_;
  LayerProbe probe_;
  // For each variable. A game may show only its length, as a password's dots do.
  std::vector<bool> tells_digits_apart_;
  Differ differ_;
  // Of the frame that was last taken: the subjects' stamps, and one that wrote nothing.
  Bitmap stamp_;
  std::optional<int> absent_;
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
