#include <array>
#include <ranges>

#include "absl/strings/str_join.h"
#include "renderer/base/unicode.h"
#include "renderer/scene/assets.h"
#include "server/checks/claims/checker_parts.h"
#include "server/checks/claims/glyph_judge.h"
#include "server/checks/claims/glyph_shapes.h"

namespace frameproof {
namespace {

constexpr size_t kMostListed = 12;

struct Settings {
  // One for each layer.
  std::vector<bool> is_subject;
  double min_contrast;
  std::optional<Color> ink;
  bool may_touch_edge = false;
};

class LegibleChecker final : public Checker {
 public:
  LegibleChecker(const ClaimContext& context, Settings settings)
      : layers_(context.layers),
        may_be_absent_(context.may_be_absent),
        settings_(std::move(settings)),
        lowest_(std::ranges::find(settings_.is_subject, true) - settings_.is_subject.begin()),
        probe_(layers_),
        judge_(settings_.min_contrast) {}

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    image_ = &frame->image();
    for (Bitmap* mask : {&wrong_, &hidden_, &text_, &unseen_}) mask->Reset(image_->size());
    for (std::vector<Failure>& failures : failures_) failures.clear();
    missing_.clear();
    cut_off_ = {};
    at_edge_.reset();
    glyph_count_ = 0;
    Rect area;
    for (int layer = lowest_; layer < std::ssize(layers_); ++layer) {
      if (settings_.is_subject[layer]) area = Union(area, frame->Extent(layer));
    }
    // From the top down, so that what hides a layer is known when its turn comes.
    std::optional<int> absent;
    for (int layer = static_cast<int>(std::ssize(layers_)) - 1; layer >= lowest_; --layer) {
      if (settings_.is_subject[layer]) {
        SceneFrame* const drawn = frame->scene();
        if (!(drawn != nullptr ? JudgeOps(*drawn, layer) : JudgeShapes(*frame, layer)))
          absent = layer;
      }
      if (layer > lowest_) probe_.AddOpaque(*frame, layer, hidden_, area);
    }
    tally.figures.set_glyphs(tally.figures.glyphs() + glyph_count_);
    std::string reason = Reason();
    if (!reason.empty() || !absent) tally.Examined();
    if (!reason.empty()) return Counterexample{{std::move(reason), std::nullopt, &wrong_}};
    if (absent && !may_be_absent_) return Absent(Quoted(layers_[*absent].name) + " shows no text");
    if (at_edge_ && !settings_.may_touch_edge) {
      return Gap{absl::StrCat("the text at ", Spelled(*at_edge_),
                              " reaches the screen's edge, and may go on beyond it; if that is "
                              "meant, set `may_touch_edge`")};
    }
    tally.Judged(index);
    return Holds{};
  }

 private:
  struct Failure {
    Point at;
    // Unknown for another engine's text.
    std::optional<char32_t> character;
  };

  void PaintBlocks(const GlyphInk& glyph, Brush brush, Bitmap& out) const {
    for (const Point corner : glyph.blocks)
      out.Paint(Rect::Of(corner, {glyph.scale, glyph.scale}), brush);
  }

  void Judge(const GlyphInk& glyph, const Bitmap& unseen, const Failure& failure) {
    ++glyph_count_;
    const std::optional<Illegible> why = judge_.Judge(glyph, *image_, text_, unseen);
    if (!why) return;
    failures_[static_cast<size_t>(*why)].push_back(failure);
    PaintBlocks(glyph, kSetBits, wrong_);
  }

  // Each of these two returns whether the layer has any text in view.
  bool JudgeOps(SceneFrame& frame, int layer) {
    const int64_t count_before = glyph_count_;
    const bool scrolls = layers_[layer].parallax.has_value();
    Rect area;
    std::vector<bool> has_text(frame.OpCount(layer));
    for (int op = 0; op < std::ssize(has_text); ++op) {
      glyphs_.clear();
      frame.ListGlyphs(layer, op, glyphs_);
      has_text[op] = !glyphs_.empty();
      if (has_text[op]) area = Union(area, frame.OpExtent(layer, op));
    }
    const int first = static_cast<int>(std::ranges::find(has_text, true) - has_text.begin());
    for (int op = static_cast<int>(std::ssize(has_text)) - 1; op >= first; --op) {
      const Rect extent = Intersection(frame.OpExtent(layer, op), area);
      const LayerOutput* output = extent.empty() ? nullptr : &frame.OpOutput(layer, op, extent);
      if (has_text[op] && (output != nullptr || !scrolls)) {
        glyphs_.clear();
        frame.ListGlyphs(layer, op, glyphs_);
        JudgeText(output, extent, scrolls);
      }
      if (output != nullptr && op > first) probe_.AddOpaque(*output, extent, hidden_);
    }
    NoteLostCharacters(frame, layer);
    return glyph_count_ > count_before;
  }

  // Judges glyphs_, which are one text's. `output` is that text alone, if it is on screen.
  void JudgeText(const LayerOutput* output, const Rect& extent, bool scrolls) {
    // Ink doesn't show where the text wrote nothing, or where something later hides it.
    unseen_.Paint(extent, kClearBits);
    if (output != nullptr) probe_.AddStamp(*output, extent, unseen_);
    unseen_.Paint(extent, kFlipBits);
    unseen_.Paint(hidden_, {}, extent, kSetBits);
    for (const ShownGlyph& shown : glyphs_) PaintBlocks(InkOf(shown, scrolls), kSetBits, text_);
    for (const ShownGlyph& shown : glyphs_ | std::views::reverse) {
      const GlyphInk ink = InkOf(shown, scrolls);
      const auto in_view = [&](Point corner) {
        return Overlap(Rect::Of(corner, {ink.scale, ink.scale}), image_->bounds());
      };
      if (scrolls ? std::ranges::any_of(ink.blocks, in_view) : !ink.blocks.empty())
        Judge(ink, unseen_, {shown.at, shown.character});
      // Ink over ink spoils it, even if it is translucent or of the same text.
      PaintBlocks(ink, kSetBits, unseen_);
      PaintBlocks(ink, kSetBits, hidden_);
    }
    text_.Paint(extent, kClearBits);
  }

  // It lasts until the next call.
  GlyphInk InkOf(const ShownGlyph& shown, bool scrolls) {
    blocks_.clear();
    for (Coord y = 0; y < shown.glyph->height; ++y) {
      for (Coord x = 0; x < shown.glyph->width; ++x) {
        if (shown.font->InkAt(*shown.glyph, {x, y}))
          blocks_.push_back(shown.at + Point{x * shown.scale, y * shown.scale});
      }
    }
    return {blocks_, shown.scale, scrolls};
  }

  // Those that have no glyph to judge.
  void NoteLostCharacters(SceneFrame& frame, int layer) {
    texts_.clear();
    frame.MeasureTexts(layer, texts_);
    for (const TextMeasure& text : texts_) {
      if (Overlap(text.cut_off, image_->bounds())) {
        wrong_.Paint(text.cut_off, kSetBits);
        cut_off_ = Union(cut_off_, text.cut_off);
      }
      if (text.missing.empty() || !Overlap(text.bounds, image_->bounds())) continue;
      wrong_.Paint(text.bounds, kSetBits);
      for (const char32_t character : text.missing) missing_.push_back(CodePointName(character));
    }
  }

  bool JudgeShapes(Frame& frame, int layer) {
    unseen_.Reset(image_->size());
    Bitmap& stamp = unseen_;
    probe_.AddStamp(frame, layer, stamp);
    bool has_text = false;
    for (const GlyphShape& shape :
         FindGlyphShapes(frame.Output(layer, image_->bounds()), stamp, settings_.ink)) {
      const GlyphInk ink{shape.blocks, shape.scale};
      PaintBlocks(ink, kSetBits, text_);
      Judge(ink, hidden_, {shape.bounds.origin()});
      text_.Paint(shape.bounds, kClearBits);
      has_text |= !shape.is_box;
      // The edge may also fall between two glyphs.
      Rect spaced = shape.bounds.Grown(1);
      spaced.width += shape.scale;
      if (!image_->bounds().Contains(spaced)) at_edge_ = shape.bounds.origin();
    }
    return has_text;
  }

  static std::string Listed(std::vector<Failure>& failures) {
    std::ranges::sort(failures, {}, [](const Failure& f) { return std::pair(f.at.y, f.at.x); });
    const auto name = [](std::string* out, const Failure& failure) {
      absl::StrAppend(out,
                      failure.character ? Quoted(Printable(ToUtf8(*failure.character))) : "the one",
                      " at ", Spelled(failure.at));
    };
    return absl::StrCat(
        Counted(std::ssize(failures), "glyph"), ": ",
        absl::StrJoin(std::span(failures).first(std::min(failures.size(), kMostListed)), ", ",
                      name),
        failures.size() > kMostListed ? " and more" : "");
  }

  std::string Reason() {
    std::vector<std::string> parts;
    if (!missing_.empty()) {
      missing_.resize(std::min(missing_.size(), kMostListed));
      parts.push_back(absl::StrCat("no font has ", absl::StrJoin(missing_, ", ")));
    }
    if (!cut_off_.empty())
      parts.push_back("a glyph buffer's grid cuts off the text in " + Spelled(cut_off_));
    const auto add = [&](Illegible why, const auto&... words) {
      std::vector<Failure>& failures = failures_[static_cast<size_t>(why)];
      if (!failures.empty()) parts.push_back(absl::StrCat(words..., Listed(failures)));
    };
    add(Illegible::kHidden, "over a tenth of the ink is clear, covered or off screen for ");
    add(Illegible::kLowContrast, "the contrast is under ", settings_.min_contrast, " for ");
    add(Illegible::kBusyGround, "too much of the ground has the ink's own colour for ");
    return absl::StrJoin(parts, "; ");
  }

  std::span<const LayerInfo> layers_;
  bool may_be_absent_;
  Settings settings_;
  int lowest_;
  LayerProbe probe_;
  GlyphJudge judge_;

  // Of the frame being examined.
  const Image* image_ = nullptr;
  int64_t glyph_count_ = 0;
  // By the rule that they break.
  std::array<std::vector<Failure>, 3> failures_;
  std::vector<std::string> missing_;
  Rect cut_off_;
  std::optional<Point> at_edge_;
  std::vector<TextMeasure> texts_;
  Bitmap hidden_;
  Bitmap wrong_;

  // Of the text being judged.
  std::vector<ShownGlyph> glyphs_;
  std::vector<Point> blocks_;
  Bitmap text_;
  Bitmap unseen_;
};

absl::StatusOr<Claim> Prepare(const pb::Legible& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(const std::vector<int> subjects, FindSubjects(message.layers(), context));
  Settings settings{std::vector<bool>(context.layers.size()),
                    message.has_min_contrast() ? message.min_contrast() : 3};
  if (!(settings.min_contrast > 1 && settings.min_contrast <= 21)) {
    return InvalidField("min_contrast", settings.min_contrast, " is not above 1 and at most 21");
  }
  for (const int layer : subjects) {
    settings.is_subject[layer] = true;
    if (!context.layers[layer].visible_only) continue;
    return InvalidField(
        "layers", Quoted(context.layers[layer].name),
        " is captured with and without, which hides just the text that can't be read; "
        "capture it alone");
  }
  settings.may_touch_edge = message.may_touch_edge();
  if (!message.ink().empty()) {
    ASSIGN_OR_RETURN(settings.ink, AtField("ink", ParseColor(message.ink())));
  }
  return Claim{CheckerOf<LegibleChecker>(context, settings), {.layers = subjects}};
}

const bool kRegistered = RegisterClaim(Prepare);

}  // namespace
}  // namespace frameproof
