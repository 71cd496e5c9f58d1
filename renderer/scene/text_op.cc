#include "renderer/base/unicode.h"
#include "renderer/scene/op_compiler.h"
#include "renderer/scene/text_setting.h"
#include "renderer/text/text_template.h"

namespace frameproof {
namespace {

class TextOp final : public Operation {
 public:
  TextOp(TextSetting setting, TextTemplate words, OpContext& context)
      : setting_(std::move(setting)), words_(std::move(words)) {
    for (const TextTemplate::Field& field : words_.fields()) {
      variables_.push_back(context.variables->Number(field.name));
    }
    if (!variables_.empty()) {
      slot_ = context.filled_texts++;
      return;
    }
    std::string fixed;
    words_.Fill([](size_t) { return ""; }, fixed);
    fixed_layout_.Set(fixed, setting_.fonts, setting_.options);
  }

  absl::string_view kind() const override { return "text"; }

  bool needs_preparing() const override { return slot_ || !fixed_layout_.missing().empty(); }

  absl::Status Prepare(FrameState& state) const override {
    if (slot_) RETURN_IF_ERROR(Fill(state, state.texts[*slot_]));
    const std::span<const char32_t> missing = Placed(state, {}).layout.missing();
    state.missing_characters.insert(state.missing_characters.end(), missing.begin(), missing.end());
    return absl::OkStatus();
  }

  Rect Extent(const FrameState& state) const override { return Placed(state, {}).Extent(); }
  Rect Bounds(const FrameState& state) const override { return Placed(state, {}).Bounds(); }
  void Draw(FrameState& state, Point origin, Canvas& canvas) const override {
    state.text_painter.Draw(Placed(state, origin), canvas);
  }

  void ListGlyphs(const FrameState& state, Point origin,
                  std::vector<ShownGlyph>& out) const override {
    const PlacedText text = Placed(state, origin);
    for (const PlacedGlyph& placed : text.layout.glyphs()) {
      out.push_back({placed.font, placed.glyph, placed.character, text.GlyphArea(placed).origin(),
                     text.style.scale});
    }
  }

  void MeasureTexts(const FrameState& state, Point origin,
                    std::vector<TextMeasure>& out) const override {
    const PlacedText text = Placed(state, origin);

    const Rect columns = text.box.width > 0 ? Rect::Of(text.at, text.box) : kEverywhere;
    const Rect rows = text.box.height > 0 ? Rect::Of(text.at, text.box) : kEverywhere;
    const Rect bounds = text.layout.bounds().Scaled(text.style.scale) + text.at;
    const Coord bob = text.style.wave.amplitude * text.style.scale;
    const Rect glyphs = text.Taken();
    out.push_back({.bounds = bounds,
                   .glyphs = glyphs,
                   .extent = text.TakenWithEffects(),
                   .reach = {glyphs.x, glyphs.y - bob, glyphs.width, glyphs.height + 2 * bob},
                   .box = {columns.x, rows.y, columns.width, rows.height},
                   .lines = text.layout.line_count(),
                   .wraps = setting_.options.wrap,
                   .missing = {text.layout.missing().begin(), text.layout.missing().end()}});
  }

  void AddChanges(const FrameState& before, FrameState& after, Point origin, Size /*screen*/,
                  std::vector<Rect>& out) const override {
    const bool waves = setting_.style.wave.amplitude != 0 && before.view.tick != after.view.tick;
    if (waves || (slot_ && before.texts[*slot_].words != after.texts[*slot_].words)) {
      out.push_back(Union(Extent(before), Extent(after)) + origin);
    }
  }

 private:
  absl::Status Fill(FrameState& state, FrameState::FilledText& text) const {
    words_.Fill([&](size_t field) -> absl::string_view { return state.values[variables_[field]]; },
                state.filling);
    RETURN_IF_ERROR(SpendText(std::ssize(state.filling), state.text_bytes));
    if (text.laid_out && text.words == state.filling) return absl::OkStatus();
    text.words = state.filling;
    text.layout.Set(text.words, setting_.fonts, setting_.options);
    text.laid_out = true;
    return absl::OkStatus();
  }

  PlacedText Placed(const FrameState& state, Point origin) const {
    return {slot_ ? state.texts[*slot_].layout : fixed_layout_, setting_.style,
            setting_.at + origin, setting_.box, state.view.tick};
  }

  TextSetting setting_;
  TextTemplate words_;
  // The number of each field's variable.
  std::vector<size_t> variables_;
  // Its place in FrameState::texts, unless its words are fixed.
  std::optional<size_t> slot_;
  TextLayout fixed_layout_;
};

}  // namespace

absl::Status SpendText(int64_t bytes, int64_t& spent) {
  spent += bytes;
  if (spent <= limits::kTextBytes) return absl::OkStatus();
  return Invalid("a frame's text is past the limit of ", limits::kTextBytes, " bytes in all");
}

Compiled Compile(const pb::Text& text, OpContext& context) {
  RETURN_IF_ERROR(AtField("text", SpendText(std::ssize(text.text()), context.text_bytes)));
  if (!IsUtf8(text.text())) return InvalidField("text", "it is not UTF-8");
  ASSIGN_OR_RETURN(TextSetting setting, ReadTextSetting(text, context));
  ASSIGN_OR_RETURN(TextTemplate words, context.variables == nullptr
                                           ? TextTemplate::Literal(text.text())
                                           : AtField("text", TextTemplate::Parse(text.text())));
  return std::make_unique<TextOp>(std::move(setting), std::move(words), context);
}

}  // namespace frameproof
