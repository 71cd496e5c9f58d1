#include "server/checks/claims/glyph_judge.h"

#include <array>
#include <cmath>

namespace frameproof {
namespace {

// Under this contrast, two colours pass for one.
constexpr double kAlike = 1.1;

struct BlockView {
  int64_t on_screen = 0;
  int64_t showing = 0;
  bool touches_rim = false;
  bool stands_out = false;
};

}  // namespace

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

std::optional<Illegible> GlyphJudge::Judge(const GlyphInk& glyph, const Image& frame,
                                           const Bitmap& text, const Bitmap& unseen) {
  const Rect screen = frame.bounds();
  const Size block_size{glyph.scale, glyph.scale};
  Rect around;
  for (const Point corner : glyph.blocks) around = Union(around, Rect::Of(corner, block_size));
  around = Intersection(around.Grown(1), screen);
  rim_.Reset(around.size());
  alike_.Reset(around.size());

  const auto look_at = [&](Point at, BlockView& block) {
    const bool shows = !unseen.At(at);
    ++block.on_screen;
    block.showing += shows;
    const Rect near = Intersection(Rect::Of(at, {1, 1}).Grown(1), screen);
    for (Point next = near.origin(); next.y < near.bottom(); ++next.y) {
      for (next.x = near.x; next.x < near.right(); ++next.x) {
        if (text.At(next)) continue;
        rim_.Set(next - around.origin());
        block.touches_rim = true;
        // What lies behind a clear pixel is unknown, so it neither helps nor harms.
        if (!shows || frame.At(next) == kClear) continue;
        const double contrast = Contrast(frame.At(at), frame.At(next));
        block.stands_out |= contrast >= min_contrast_;
        if (contrast < kAlike) alike_.Set(next - around.origin());
      }
    }
  };

  int64_t ink = 0;
  int64_t showing = 0;
  int64_t standing_out = 0;
  int64_t blending_in = 0;
  // Blocks at or past the edge of the screen, whose shadow may be out of view.
  int64_t excused = 0;
  for (const Point corner : glyph.blocks) {
    const Rect area = Rect::Of(corner, block_size);
    const Rect inside = Intersection(area, screen);
    BlockView block;
    for (Point at = inside.origin(); at.y < inside.bottom(); ++at.y) {
      for (at.x = inside.x; at.x < inside.right(); ++at.x) look_at(at, block);
    }
    ink += glyph.scrolls ? block.on_screen : block_size.area();
    showing += block.showing;
    if (block.stands_out) {
      ++standing_out;
    } else if (glyph.scrolls && !screen.Contains(area.Grown(1))) {
      ++excused;
    } else {
      blending_in += block.touches_rim;
    }
  }
  if (10 * showing < 9 * ink) return Illegible::kHidden;
  if (blending_in > 0 && (standing_out == 0 || 3 * blending_in > standing_out + excused))
    return Illegible::kLowContrast;
  // Ink that fills the whole frame has nothing to stand out from.
  if (standing_out + excused == 0) return Illegible::kLowContrast;
  if (10 * alike_.Count() > 3 * rim_.Count()) return Illegible::kBusyGround;
  return std::nullopt;
}

}  // namespace frameproof
