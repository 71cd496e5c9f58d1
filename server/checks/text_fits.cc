#include <set>

#include "absl/strings/str_join.h"
#include "renderer/text/unicode.h"
#include "server/checks/claim.h"
#include "server/checks/text_trials.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

constexpr size_t kMostListed = 10;

using Trials = std::vector<Trial>;

class TextFitsChecker final : public Checker {
 public:
  TextFitsChecker(std::span<const LayerInfo> layers, std::vector<int> subjects,
                  std::shared_ptr<const Trials> trials, Size canvas)
      : layers_(layers),
        subjects_(std::move(subjects)),
        trials_(std::move(trials)),
        canvas_(canvas) {}

  Finding Examine(FrameSource& frames, int64_t index, pb::Figures& figures) override {
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    ASSIGN_OR_RETURN(std::optional<Fault> unseen, FindUnseen(*frame));
    if (unseen) return unseen;
    // A studio wants every bad translation at once, so it goes on past the first.
    std::vector<const Trial*> failed;
    for (const Trial& trial : *trials_) {
      ASSIGN_OR_RETURN(Frame* const variant, frame->Variant(trial.values));
      if (!FindTrouble(*variant, figures).empty()) failed.push_back(&trial);
    }
    figures.set_examined(figures.examined() + 1);
    if (failed.empty()) return std::nullopt;

    ASSIGN_OR_RETURN(Frame* const shown, frame->Variant(failed[0]->values));
    pb::Figures counted_already;
    std::string reason = absl::StrCat(failed[0]->label, failed[0]->label.empty() ? "" : ": ",
                                      FindTrouble(*shown, counted_already));
    if (failed.size() > 1) {
      const auto label = [](std::string* out, const Trial* trial) { out->append(trial->label); };
      absl::StrAppend(
          &reason, "; ", Grouped(std::ssize(failed) - 1), " more fail: ",
          absl::StrJoin(std::span(failed).subspan(1, std::min(failed.size() - 1, kMostListed)),
                        "; ", label),
          failed.size() > kMostListed + 1 ? " and others" : "");
    }
    return Fault{.reason = reason, .wrong = &wrong_, .shown = shown};
  }

 private:
  // A layer without text, or a variable that no text shows, would pass any string.
  Finding FindUnseen(Frame& frame) {
    std::set<size_t> variables;
    for (const Trial& trial : *trials_) {
      for (const Override& value : trial.values) variables.insert(value.variable);
    }
    for (const int layer : subjects_) {
      texts_.clear();
      frame.MeasureTexts(layer, texts_);
      if (texts_.empty())
        return Fault{.reason = Quoted(layers_[layer].name) + " has no text", .in_setup = true};
    }
    for (const size_t variable : variables) {
      // No font has this noncharacter, so a text that shows it reports it.
      constexpr char32_t kMarker = 0x10FFFE;
      const Override marker{variable, ToUtf8(kMarker)};
      ASSIGN_OR_RETURN(Frame* const variant, frame.Variant({&marker, 1}));
      texts_.clear();
      for (const int layer : subjects_) variant->MeasureTexts(layer, texts_);
      const auto shows = [&](const TextMeasure& text) {
        return std::ranges::count(text.missing, kMarker) > 0;
      };
      if (std::ranges::any_of(texts_, shows)) continue;
      return Fault{.reason = "the table sets a variable that none of these layers shows",
                   .in_setup = true};
    }
    return std::nullopt;
  }

  // Empty if there is none.
  std::string FindTrouble(Frame& frame, pb::Figures& figures) {
    for (const int layer : subjects_) {
      texts_.clear();
      frame.MeasureTexts(layer, texts_);
      figures.set_texts(figures.texts() + std::ssize(texts_));
      for (const TextMeasure& text : texts_) {
        const Rect& room = text.room;
        const bool fits = text.glyphs.empty() || text.box.Contains(text.glyphs);
        if (text.missing.empty() && fits &&
            Intersection(text.bounds, room) == Intersection(text.bounds, kEverywhere))
          continue;
        const std::string which =
            absl::StrCat("ops[", text.op, "] of ", Quoted(layers_[layer].name));
        wrong_.Reset(canvas_);
        wrong_.Paint(text.glyphs, kSetBits);
        if (!text.missing.empty()) {
          const auto name = [](std::string* out, char32_t character) {
            absl::StrAppend(out, CodePointName(character), " ",
                            Quoted(Printable(ToUtf8(character))));
          };
          const auto listed =
              std::span(text.missing).first(std::min(text.missing.size(), kMostListed));
          return absl::StrCat(which, " has no glyph for ", absl::StrJoin(listed, ", ", name));
        }
        const Rect box = fits ? room : text.box;
        wrong_.Paint(box, kClearBits);
        const Rect both = Union(box, text.glyphs);
        const bool too_wide = both.width > box.width;
        return absl::StrCat(
            which, fits ? " leaves the screen or its layer's box by " : " overflows its box by ",
            Counted(too_wide ? both.width - box.width : both.height - box.height, "pixel"),
            too_wide ? " across" : " down");
      }
    }
    return "";
  }

  std::span<const LayerInfo> layers_;
  std::vector<int> subjects_;
  std::shared_ptr<const Trials> trials_;
  Size canvas_;
  std::vector<TextMeasure> texts_;
  Bitmap wrong_;
};

}  // namespace

absl::StatusOr<Claim> Prepare(const pb::TextFits& message, const ClaimContext& context) {
  if (!context.canvas)
    return Invalid("layers: captured frames have no text to lay out; describe the text in a scene");
  ASSIGN_OR_RETURN(const std::vector<int> subjects, FindSubjects(message.layers(), context));
  ASSIGN_OR_RETURN(Trials trials, ReadTrials(message, context.read, *context.variables));
  return ClaimOf<TextFitsChecker>("the layers have no text", context.layers, subjects,
                                  std::make_shared<const Trials>(std::move(trials)),
                                  *context.canvas);
}

}  // namespace frameproof
