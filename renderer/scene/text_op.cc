#include "renderer/scene/op_compiler.h"
#include "renderer/text/text_template.h"
#include "renderer/text/unicode.h"

namespace frameproof {
namespace {

constexpr char kDefaultColor[] = "#F5EBD7";

absl::Status CheckTextBytes(int64_t bytes) {
  if (bytes <= limits::kTextBytes) return absl::OkStatus();
  return Invalid("a frame's text is past the limit of ", limits::kTextBytes, " bytes in all");
}

// Everything about a text but its words.
struct TextSetting {
  Point at;
  Size box;
  std::vector<const Font*> fonts;
  LayoutOptions options;
  TextStyle style;
};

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

 private:
  absl::Status Fill(FrameState& state, FrameState::FilledText& text) const {
    words_.Fill([&](size_t field) -> absl::string_view { return state.values[variables_[field]]; },
                state.filling);
    RETURN_IF_ERROR(CheckTextBytes(state.text_bytes += std::ssize(state.filling)));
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

absl::StatusOr<TextSetting> ReadSetting(const pb::Text& text, OpContext& context) {
  TextSetting setting;
  ASSIGN_OR_RETURN(setting.at, ReadPoint(text));
  ASSIGN_OR_RETURN(setting.fonts.emplace_back(), At("font", context.assets.FindFont(text.font())));
  ASSIGN_OR_RETURN(
      setting.style.ink,
      context.Mix("color", text.color().empty() ? kDefaultColor : text.color(), Use::kGlyph));
  if (!text.shadow().empty()) {
    ASSIGN_OR_RETURN(setting.style.shadow, context.Mix("shadow", text.shadow(), Use::kGlyph));
  }
  if (!text.outline().empty()) {
    ASSIGN_OR_RETURN(setting.style.outline, context.Mix("outline", text.outline(), Use::kGlyph));
  }
  return setting;
}

}  // namespace

Compiled Compile(const pb::Text& text, OpContext& context) {
  RETURN_IF_ERROR(At("text", CheckTextBytes(context.text_bytes += std::ssize(text.text()))));
  if (!IsUtf8(text.text())) return Invalid("text: it is not UTF-8");
  ASSIGN_OR_RETURN(TextSetting setting, ReadSetting(text, context));
  ASSIGN_OR_RETURN(TextTemplate words, context.variables == nullptr
                                           ? TextTemplate::Literal(text.text())
                                           : At("text", TextTemplate::Parse(text.text())));
  return std::make_unique<TextOp>(std::move(setting), std::move(words), context);
}

}  // namespace frameproof
