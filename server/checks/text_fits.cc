#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "renderer/formats/tables/string_table.h"
#include "renderer/scene/assets.h"
#include "renderer/text/unicode.h"
#include "server/checks/claim.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

constexpr size_t kMostListed = 10;

// One set of strings to try.
struct Trial {
  std::string label;
  std::vector<Override> values;
};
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

// Any other column may hold strings, and must not be passed over in silence.
bool IsLabelColumn(const std::string& name) {
  static const std::set<std::string> kLabels = {"",     "key",      "keys",  "id",
                                                "lang", "language", "locale"};
  return kLabels.contains(absl::AsciiStrToLower(name));
}

// Each column to use, with the variable that it sets.
using Uses = std::vector<std::pair<size_t, size_t>>;

absl::StatusOr<Uses> ChooseColumns(const pb::TextFits& message, const StringTable& table,
                                   const Variables& variables) {
  for (const std::string& name : message.columns()) {
    if (std::ranges::count(table.columns, name) == 0)
      return At("columns", UnknownName("column", name, table.columns));
  }
  if (table.columns.size() == 1 && table.columns[0].find_first_of(",;\t") != std::string::npos) {
    return Invalid("table: its one column is ", Quoted(table.columns[0]), "; set `separator`");
  }
  for (size_t column = 1; column < table.columns.size() && message.columns().empty(); ++column) {
    const auto has_text = [&](const auto& row) {
      return column < row.size() && !row[column].value_or("").empty();
    };
    if (table.columns[column].empty() && std::ranges::any_of(table.rows, has_text)) {
      return Invalid("table: column ", column + 1,
                     " has strings and no name; the first row must be the header");
    }
  }
  const bool each_in_turn = !message.variable().empty();
  Uses uses;
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const std::string& name = table.columns[column];
    const bool listed = std::ranges::count(message.columns(), name) > 0;
    if (!listed && (!message.columns().empty() || (each_in_turn && IsLabelColumn(name)))) continue;
    const absl::StatusOr<size_t> variable =
        variables.Find(each_in_turn ? message.variable() : name);
    if (variable.ok()) {
      uses.emplace_back(column, *variable);
    } else if (listed || each_in_turn || !IsLabelColumn(name)) {
      // A misspelt column would go unchecked.
      return Invalid(each_in_turn ? "variable: "
                                  : "table: a column names no variable, so list those that do in "
                                    "`columns`, give `variable`, or set `separator`: ",
                     variable.status().message());
    }
  }
  if (!uses.empty()) return uses;
  return Invalid("table: no column has strings to try. Its columns are \"",
                 absl::StrJoin(table.columns, "\", \""), "\"; if that is wrong, set `separator`");
}

absl::StatusOr<Trials> ReadTrials(const pb::TextFits& message, const ClaimContext& context) {
  if (message.table().empty()) {
    if (message.variable().empty() && message.columns().empty()) return Trials(1);
    return Invalid("table: `variable` and `columns` need one");
  }
  if (message.separator().size() > 1) return Invalid("separator: give one character");
  ASSIGN_OR_RETURN(const Bytes file, At("table", context.read(message.table())));
  ASSIGN_OR_RETURN(
      const StringTable table,
      At("table", ReadStringTable(message.table(), *file,
                                  message.separator().empty() ? '\0' : message.separator()[0])));
  ASSIGN_OR_RETURN(const Uses uses, ChooseColumns(message, table, *context.variables));
  const bool each_in_turn = !message.variable().empty();
  Trials trials;
  // If nothing shows that the first row is a header, it may be strings.
  if (each_in_turn && message.columns().empty() &&
      std::ranges::none_of(table.columns, IsLabelColumn)) {
    for (const auto& [column, variable] : uses) {
      trials.push_back({"the first row (if it is a header, list its `columns`)",
                        {{variable, table.columns[column]}}});
    }
  }
  for (size_t i = 0; i < table.rows.size(); ++i) {
    const auto& row = table.rows[i];
    const std::string label =
        absl::StrCat("row ", i + 1, row.empty() || !row[0] ? "" : " " + Quoted(*row[0]));
    if (!each_in_turn) trials.push_back({label});
    for (const auto& [column, variable] : uses) {
      if (column >= row.size() || !row[column]) continue;
      if (each_in_turn)
        trials.push_back({absl::StrCat(label, ", column ", Quoted(table.columns[column]))});
      trials.back().values.push_back({variable, *row[column]});
    }
  }
  return trials;
}

}  // namespace

absl::StatusOr<Claim> Prepare(const pb::TextFits& message, const ClaimContext& context) {
  if (!context.canvas)
    return Invalid("layers: captured frames have no text to lay out; describe the text in a scene");
  ASSIGN_OR_RETURN(const std::vector<int> subjects, FindSubjects(message.layers(), context));
  ASSIGN_OR_RETURN(Trials trials, ReadTrials(message, context));
  return ClaimOf<TextFitsChecker>("the layers have no text", context.layers, subjects,
                                  std::make_shared<const Trials>(std::move(trials)),
                                  *context.canvas);
}

}  // namespace frameproof
