#include <set>

#include "absl/strings/str_join.h"
#include "renderer/base/unicode.h"
#include "server/checks/claims/checker_parts.h"
#include "server/checks/claims/text_fits_stamped.h"
#include "server/checks/claims/text_trials.h"

namespace frameproof {
namespace {

constexpr size_t kMostListed = 10;

using Trials = std::vector<Trial>;

// Whether some string could fail to fit. Wrapping keeps any string within its width.
bool IsBounded(const TextMeasure& text) {
  const Rect limit = Intersection(text.box, text.room);
  const bool across = limit.empty() || limit.width < kEverywhere.width;
  const bool down = limit.empty() || limit.height < kEverywhere.height;
  return across && (down || (!text.wraps && text.lines <= 1));
}

class TextFitsChecker final : public Checker {
 public:
  TextFitsChecker(const ClaimContext& context, std::vector<int> subjects, Rect box,
                  std::shared_ptr<const Trials> trials)
      : layers_(context.layers),
        canvas_(context.scene->canvas),
        may_be_absent_(context.may_be_absent),
        subjects_(std::move(subjects)),
        box_(box),
        trials_(std::move(trials)) {
    for (const Trial& trial : *trials_) {
      for (const Override& value : trial.values) variables_.insert(value.variable);
    }
  }

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    ASSIGN_OR_RETURN(Frame* const found, frames.Get(index));
    SceneFrame& frame = *found->scene();
    ASSIGN_OR_RETURN(const std::optional<Mistake> unseen, FindUnseen(frame));
    if (unseen) return *unseen;
    pb::Figures uncounted;
    const bool own_fails = !variables_.empty() && FindTrouble(frame, uncounted);
    unbounded_.clear();
    blank_layers_ = {subjects_.begin(), subjects_.end()};
    // A studio wants every bad translation at once, so it goes on past the first.
    std::vector<const Trial*> failed;
    for (const Trial& trial : *trials_) {
      ASSIGN_OR_RETURN(SceneFrame* const variant, frame.Variant(trial.values));
      if (FindTrouble(*variant, tally.figures)) failed.push_back(&trial);
    }
    if (own_fails) failed.push_back(&OwnText());
    if (!failed.empty()) {
      tally.Examined();
      return Blame(frame, failed);
    }
    if (!unbounded_.empty()) {
      return Gap{absl::StrCat("nothing bounds ", unbounded_,
                              "; give it a `width` and a `height`, or give its layer a `box`")};
    }
    if (!blank_layers_.empty() && !may_be_absent_) {
      return Absent(Quoted(layers_[*blank_layers_.begin()].name) + " has only empty text");
    }
    tally.Judged(index);
    if (blank_layers_.size() < subjects_.size()) tally.Examined();
    return Holds{};
  }

 private:
  // A layer without text, or a variable that no text shows, would pass any string.
  absl::StatusOr<std::optional<Mistake>> FindUnseen(SceneFrame& frame) {
    for (const int layer : subjects_) {
      texts_.clear();
      frame.MeasureTexts(layer, texts_);
      if (texts_.empty()) return Mistake{{Quoted(layers_[layer].name) + " has no text"}};
    }
    for (const size_t variable : variables_) {
      // No font has this noncharacter, so a text that shows it reports it.
      constexpr char32_t kMarker = 0x10FFFE;
      const Override marker{variable, ToUtf8(kMarker)};
      ASSIGN_OR_RETURN(SceneFrame* const variant, frame.Variant({&marker, 1}));
      texts_.clear();
      for (const int layer : subjects_) variant->MeasureTexts(layer, texts_);
      const auto shows = [&](const TextMeasure& text) {
        return std::ranges::count(text.missing, kMarker) > 0;
      };
      if (std::ranges::any_of(texts_, shows)) continue;
      return Mistake{{"the table sets a variable that none of these layers shows"}};
    }
    return std::nullopt;
  }

  Finding Blame(SceneFrame& frame, std::span<const Trial* const> failed) {
    ASSIGN_OR_RETURN(SceneFrame* const shown, frame.Variant(failed[0]->values));
    pb::Figures counted_already;
    const std::string reason = ListFailures(failed, *FindTrouble(*shown, counted_already));
    return Counterexample{{.reason = reason, .wrong = &wrong_, .shown = shown}};
  }

  std::optional<std::string> FindTrouble(SceneFrame& frame, pb::Figures& figures) {
    for (const int layer : subjects_) {
      texts_.clear();
      frame.MeasureTexts(layer, texts_);
      figures.set_texts(figures.texts() + std::ssize(texts_));
      for (TextMeasure& text : texts_) {
        text.room = Intersection(text.room, box_);
        const auto which = [&] {
          return absl::StrCat("ops[", text.op, "] of ", Quoted(layers_[layer].name));
        };
        if (const std::optional<std::string> trouble = FindTrouble(text)) {
          return absl::StrCat(which(), " ", *trouble);
        }
        if (text.glyphs.empty()) continue;
        blank_layers_.erase(layer);
        if (unbounded_.empty() && !IsBounded(text)) unbounded_ = which();
      }
    }
    return std::nullopt;
  }

  std::optional<std::string> FindTrouble(const TextMeasure& text) {
    const bool in_box = text.glyphs.empty() || text.box.Contains(text.reach);
    const bool in_room = text.reach.empty() || text.room.Contains(text.reach);
    const bool is_whole = text.overwritten.empty() && text.cut_off.empty();
    if (text.missing.empty() && in_box && in_room && is_whole) return std::nullopt;
    wrong_.Reset(canvas_);
    if (in_box && !text.cut_off.empty()) {
      wrong_.Paint(text.cut_off, kSetBits);
      return "has a backdrop whose text overflows its grid";
    }
    if (!text.overwritten.empty()) {
      wrong_.Paint(text.overwritten, kSetBits);
      return absl::StrCat("is cut off by a later step, in ", Spelled(text.overwritten));
    }
    wrong_.Paint(text.reach, kSetBits);
    if (!text.missing.empty()) {
      const auto name = [](std::string* out, char32_t character) {
        absl::StrAppend(out, CodePointName(character), " ", Quoted(Printable(ToUtf8(character))));
      };
      const auto listed = std::span(text.missing).first(std::min(text.missing.size(), kMostListed));
      return absl::StrCat("has no glyph for ", absl::StrJoin(listed, ", ", name));
    }
    const Rect& limit = in_box ? text.room : text.box;
    wrong_.Paint(limit, kClearBits);
    return (in_box ? "leaves the screen, or its layer's or the claim's box, by "
                   : "overflows its box by ") +
           Overflow(text.reach, limit);
  }

  std::span<const LayerInfo> layers_;
  Size canvas_;
  bool may_be_absent_;
  std::vector<int> subjects_;
  Rect box_;
  std::shared_ptr<const Trials> trials_;
  // Those that some trial sets.
  std::set<size_t> variables_;

  // Of the frame being examined: the first text that nothing bounds, and the layers that have
  // shown nothing yet.
  std::string unbounded_;
  std::set<int> blank_layers_;
  std::vector<TextMeasure> texts_;
  Bitmap wrong_;
};

absl::StatusOr<Claim> Prepare(const pb::TextFits& message, const ClaimContext& context) {
  if (!context.scene) return PrepareStamped(message, context);
  ASSIGN_OR_RETURN(const Rect box,
                   message.has_box() ? In("box", ReadRect(message.box())) : kEverywhere);
  const auto find = [&](const std::string& name) { return context.scene->variables->Find(name); };
  ASSIGN_OR_RETURN(const std::vector<int> subjects, FindSubjects(message.layers(), context));
  ASSIGN_OR_RETURN(Trials trials,
                   ReadTrials(message, context.read, {.find = find, .knows_names = true}));
  return Claim{CheckerOf<TextFitsChecker>(context, subjects, box,
                                          std::make_shared<const Trials>(std::move(trials)))};
}

const bool kRegistered = RegisterClaim(Prepare, &pb::TextFits::mutable_table);

}  // namespace
}  // namespace frameproof
