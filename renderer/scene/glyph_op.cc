#include "renderer/onebit/glyph_buffer/glyph_list.h"
#include "renderer/scene/glyph_recipe.h"
#include "renderer/text/fonts/built_in.h"

namespace frameproof {
namespace {

class GlyphOp final : public Operation {
 public:
  GlyphOp(Point at, std::shared_ptr<const CellFont> font) : at_(at), font_(std::move(font)) {}

  absl::Status Read(const pb::GlyphBuffer& message, OpContext& context) {
    ASSIGN_OR_RETURN(recipe_, GlyphRecipe::Read(message, *font_, images_, context));
    if (recipe_.depends_on_view()) {
      slot_ = context.filled_buffers++;
      return absl::OkStatus();
    }
    FrameState no_view;
    RETURN_IF_ERROR(AtField("lines", recipe_.Fill(no_view, fixed_)));
    ListMissingCharacters(*fixed_.buffer, *font_, fixed_missing_);
    return absl::OkStatus();
  }

  absl::string_view kind() const override { return "glyphs"; }
  bool needs_preparing() const override { return true; }

  absl::Status Prepare(FrameState& state) const override {
    if (!state.glyph_painter) state.glyph_painter = std::make_unique<GlyphBufferPainter>();
    std::vector<char32_t>& missing = state.missing_characters;
    missing.insert(missing.end(), fixed_missing_.begin(), fixed_missing_.end());
    if (!slot_) return absl::OkStatus();
    RETURN_IF_ERROR(recipe_.Fill(state, state.buffers[*slot_]));
    ListMissingCharacters(BufferOf(state), *font_, missing);
    return absl::OkStatus();
  }

  Rect Extent(const FrameState& state) const override {
    return frameproof::Extent(BufferOf(state), *font_) + at_;
  }
  Rect Bounds(const FrameState& state) const override { return BufferOf(state).bounds() + at_; }

  void Draw(FrameState& state, Point origin, Canvas& canvas) const override {
    const auto on_phase = [&](Phase phase) {
      if (state.on_phase) state.on_phase(phase);
    };
    on_phase(Phase::kGround);
    state.glyph_painter->Draw(BufferOf(state), {font_.get(), &images_}, at_ + origin, canvas,
                              on_phase);
  }

  void ListGlyphs(const FrameState& state, Point origin,
                  std::vector<ShownGlyph>& out) const override {
    frameproof::ListGlyphs(BufferOf(state), *font_, at_ + origin, out);
  }

  // Its texts count as one, whose box is the buffer.
  void MeasureTexts(const FrameState& state, Point origin,
                    std::vector<TextMeasure>& out) const override {
    Rect taken;
    Rect overwritten;
    const auto& steps = FilledOf(state).written;
    for (auto step = steps.begin(); step != steps.end(); ++step) {
      if (step->is_text) taken = Union(taken, step->area);
      if (!step->has_fields) continue;
      for (auto later = step + 1; later != steps.end() && overwritten.empty(); ++later)
        overwritten = Intersection(step->area, later->area);
    }
    taken = taken + (at_ + origin);
    TextMeasure& text =
        out.emplace_back(TextMeasure{.bounds = taken,
                                     .glyphs = taken,
                                     .extent = taken,
                                     .reach = taken,
                                     .box = Bounds(state) + origin,
                                     .lines = taken.height / BufferOf(state).cell_size().height,
                                     .overwritten = overwritten + (at_ + origin),
                                     .cut_off = FilledOf(state).cut_off + (at_ + origin)});
    ListMissingCharacters(BufferOf(state), *font_, text.missing);
  }

  void AddChanges(const FrameState& before, FrameState& after, Point origin, Size screen,
                  std::vector<Rect>& out) const override {
    if (!slot_) return;
    const std::span<const Rect> tiles =
        after.dirty_tiles.Find(BufferOf(before), BufferOf(after), *font_, at_ + origin, screen);
    out.insert(out.end(), tiles.begin(), tiles.end());
  }

 private:
  const FrameState::FilledBuffer& FilledOf(const FrameState& state) const {
    return slot_ ? state.buffers[*slot_] : fixed_;
  }
  const GlyphBuffer& BufferOf(const FrameState& state) const { return *FilledOf(state).buffer; }

  Point at_;
  std::shared_ptr<const CellFont> font_;
  Images images_;
  GlyphRecipe recipe_;
  // Its place in FrameState::buffers, unless it is the same in every view.
  std::optional<size_t> slot_;
  FrameState::FilledBuffer fixed_;
  std::vector<char32_t> fixed_missing_;
};

}  // namespace

Compiled Compile(const pb::GlyphBuffer& buffer, OpContext& context) {
  ASSIGN_OR_RETURN(const Point at, ReadPoint(buffer));
  ASSIGN_OR_RETURN(
      const Font* font,
      AtField("font", context.assets.FindFont(buffer.font().empty() ? std::string(kCellFont)
                                                                    : buffer.font())));
  std::shared_ptr<const CellFont>& cell_font = context.cell_fonts[font];
  if (!cell_font) {
    ASSIGN_OR_RETURN(CellFont made, AtField("font", CellFont::Create(*font)));
    cell_font = std::make_shared<CellFont>(std::move(made));
  }
  auto op = std::make_unique<GlyphOp>(at, cell_font);
  RETURN_IF_ERROR(op->Read(buffer, context));
  context.paints.RuleOutIndices();
  return op;
}

}  // namespace frameproof
