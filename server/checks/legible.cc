#include <array>
#include <cmath>

#include "absl/strings/str_join.h"
#include "renderer/scene/assets.h"
#include "renderer/text/unicode.h"
#include "server/checks/claim.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

constexpr size_t kMostListed = 12;
constexpr std::array<Point, 8> kNeighbors = {Point{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                             {1, 0},        {-1, 1}, {0, 1},  {1, 1}};

// WCAG 2's contrast ratio, from 1 to 21.
double Contrast(Color a, Color b) {
  static const std::array<double, 256> kLinear = [] {
    std::array<double, 256> linear{};
    for (int i = 0; i < 256; ++i) {
      const double value = i / 255.0;
      linear[i] = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    }
    return linear;
  }();
  const auto luminance = [](Color color) {
    return 0.2126 * kLinear[Red(color)] + 0.7152 * kLinear[Green(color)] +
           0.0722 * kLinear[Blue(color)] + 0.05;
  };
  const double ratio = luminance(a) / luminance(b);
  return std::max(ratio, 1 / ratio);
}

class LegibleChecker final : public Checker {
 public:
  LegibleChecker(std::span<const LayerInfo> layers, std::vector<int> subjects, double min_contrast,
                 std::optional<Color> ink)
      : layers_(layers),
        subjects_(std::move(subjects)),
        min_contrast_(min_contrast),
        ink_(ink),
        probe_(layers) {}

  Finding Examine(FrameSource& frames, int64_t index, pb::Figures& figures) override {
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    if (auto fault = FindDisagreement(*frame, subjects_, layers_, probe_, wrong_)) return fault;
    image_ = &frame->image();
    wrong_.Reset(image_->size());
    illegible_.clear();
    glyph_count_ = 0;
    bool each_has_text = true;
    for (const int layer : subjects_) {
      const int64_t count_before = glyph_count_;
      hidden_.Reset(image_->size());
      probe_.AddHidden(*frame, layer, hidden_);
      if (frame->is_rendered()) {
        JudgeGlyphs(*frame, layer);
      } else {
        JudgeShapes(*frame, layer);
      }
      each_has_text &= glyph_count_ > count_before;
    }
    figures.set_examined(figures.examined() + each_has_text);
    figures.set_glyphs(figures.glyphs() + glyph_count_);
    if (illegible_.empty()) return std::nullopt;
    const auto listed = std::span(illegible_).first(std::min(illegible_.size(), kMostListed));
    return Fault{
        absl::StrCat("the contrast is under ", min_contrast_, " for ",
                     Counted(std::ssize(illegible_), "glyph"), ": ", absl::StrJoin(listed, ", "),
                     illegible_.size() > kMostListed ? " and more" : ""),
        std::nullopt, &wrong_};
  }

 private:
  // Whether the glyph in pixels_ is legible; if not, marks it. Each of its pixels is a block of
  // `scale`, and is_ink(at, step) says whether the next block that way is ink too.
  template <typename IsInk>
  bool Judge(Coord scale, IsInk is_ink) {
    if (pixels_.empty()) return true;
    ++glyph_count_;
    const auto edge = [&](Coord step) { return step < 0 ? -1 : step * scale; };
    const auto touching = std::ranges::count_if(pixels_, [&](Point at) {
      return !hidden_.At(at) && std::ranges::any_of(kNeighbors, [&](Point step) {
        const Point next = at + Point{edge(step.x), edge(step.y)};
        return image_->bounds().Contains(next) && image_->At(next) != kClear && !is_ink(at, step) &&
               Contrast(image_->At(at), image_->At(next)) >= min_contrast_;
      });
    });
    if (4 * touching >= 3 * std::ssize(pixels_)) return true;
    for (const Point at : pixels_) wrong_.Paint(Rect::Of(at, {scale, scale}), kSetBits);
    return false;
  }

  void JudgeGlyphs(Frame& frame, int layer) {
    glyphs_.clear();
    frame.ListGlyphs(layer, glyphs_);
    for (const ShownGlyph& shown : glyphs_) {
      const Coord scale = shown.scale;
      const Rect cell{0, 0, shown.glyph->width, shown.glyph->height};
      if (!Overlap(cell.Scaled(scale) + shown.at, image_->bounds())) continue;
      pixels_.clear();
      for (Coord y = 0; y < cell.height; ++y) {
        for (Coord x = 0; x < cell.width; ++x) {
          const Point at = shown.at + Point{x * scale, y * scale};
          if (shown.font->InkAt(*shown.glyph, {x, y}) && image_->bounds().Contains(at))
            pixels_.push_back(at);
        }
      }
      const auto is_ink = [&](Point at, Point step) {
        return shown.font->InkAt(
            *shown.glyph, Point{(at.x - shown.at.x) / scale, (at.y - shown.at.y) / scale} + step);
      };
      if (!Judge(scale, is_ink))
        illegible_.push_back(
            absl::StrCat(Quoted(ToUtf8(shown.character)), " at ", Spelled(shown.at)));
    }
  }

  // A captured layer has no list of glyphs, so each connected shape of one colour stands for one.
  void JudgeShapes(Frame& frame, int layer) {
    stamp_.Reset(image_->size());
    probe_.AddStamp(frame, layer, stamp_);
    seen_.Reset(image_->size());
    const Image& own = frame.Output(layer, image_->bounds()).over_black;
    stamp_.ForEach([&](Point start) {
      const Color color = own.At(start);
      if (seen_.At(start) || color != ink_.value_or(color)) return;
      const auto is_ink = [&](Point at, Point step) {
        return stamp_.At(at + step) && own.At(at + step) == color;
      };
      pixels_ = {start};
      seen_.Set(start);
      for (size_t i = 0; i < pixels_.size(); ++i) {
        for (const Point step : kNeighbors) {
          const Point at = pixels_[i];
          if (seen_.At(at + step) || !is_ink(at, step)) continue;
          seen_.Set(at + step);
          pixels_.push_back(at + step);
        }
      }
      if (!Judge(1, is_ink)) illegible_.push_back(absl::StrCat("the one at ", Spelled(start)));
    });
  }

  std::span<const LayerInfo> layers_;
  std::vector<int> subjects_;
  double min_contrast_;
  std::optional<Color> ink_;
  LayerProbe probe_;

  // Of the frame being examined.
  const Image* image_ = nullptr;
  int64_t glyph_count_ = 0;
  std::vector<std::string> illegible_;
  Bitmap hidden_;
  Bitmap wrong_;

  std::vector<ShownGlyph> glyphs_;
  std::vector<Point> pixels_;
  Bitmap stamp_;
  Bitmap seen_;
};

}  // namespace

absl::StatusOr<Claim> Prepare(const pb::Legible& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(const std::vector<int> subjects, FindSubjects(message.layers(), context));
  const double min_contrast = message.has_min_contrast() ? message.min_contrast() : 3;
  if (!(min_contrast > 1 && min_contrast <= 21)) {
    return Invalid("min_contrast: ", min_contrast, " is not above 1 and at most 21");
  }
  for (const int layer : subjects) {
    if (!context.layers[layer].visible_only) continue;
    return Invalid("layers: ", Quoted(context.layers[layer].name),
                   " is captured with and without, which hides just the text that can't be read; "
                   "capture it alone");
  }
  std::optional<Color> ink;
  if (!message.ink().empty()) {
    ASSIGN_OR_RETURN(ink, At("ink", ParseColor(message.ink())));
  }
  return ClaimOf<LegibleChecker>("no frame shows text on each of the layers", context.layers,
                                 subjects, min_contrast, ink);
}

}  // namespace frameproof
