#include "server/checks/claims/glyph_shapes.h"

#include <array>
#include <numeric>

namespace frameproof {
namespace {

constexpr std::array<Point, 8> kNeighbors = {Point{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                             {1, 0},        {-1, 1}, {0, 1},  {1, 1}};
constexpr int32_t kNone = -1;
// In the smallest fonts, a 0 is a hollow rectangle.
constexpr Coord kTallestDigit = 8;

// Numbers the connected pixels of one colour.
class Shapes {
 public:
  Shapes(const Image& layer, const Bitmap& stamp)
      : area_(stamp.SetBounds().Grown(1)), labels_(area_.size().area(), kNone) {
    stamp.ForEach([&](Point start) {
      if (LabelAt(start) != kNone) return;
      const auto label = static_cast<int32_t>(pixels_.size());
      std::vector<Point>& shape = pixels_.emplace_back(1, start);
      labels_[Offset(start)] = label;
      for (size_t i = 0; i < shape.size(); ++i) {
        for (const Point step : kNeighbors) {
          const Point next = shape[i] + step;
          if (!stamp.At(next) || LabelAt(next) != kNone || layer.At(next) != layer.At(start))
            continue;
          labels_[Offset(next)] = label;
          shape.push_back(next);
        }
      }
    });
  }

  int32_t size() const { return static_cast<int32_t>(pixels_.size()); }
  const std::vector<Point>& PixelsOf(int32_t label) const { return pixels_[label]; }

  // The one shape that all of this one's neighbours belong to, if there is one.
  int32_t Surrounding(int32_t label) const {
    std::optional<int32_t> outer;
    for (const Point at : pixels_[label]) {
      for (const Point step : kNeighbors) {
        const int32_t next = LabelAt(at + step);
        if (next == label) continue;
        if (next != outer.value_or(next)) return kNone;
        outer = next;
      }
    }
    return *outer;
  }

  bool IsAlone(int32_t label) const {
    return std::ranges::all_of(pixels_[label], [&](Point at) {
      return std::ranges::all_of(kNeighbors, [&](Point step) {
        return LabelAt(at + step) == label || LabelAt(at + step) == kNone;
      });
    });
  }

  GlyphShape Measure(int32_t label) const {
    GlyphShape shape{.scale = 0};
    for (const Point at : pixels_[label]) shape.bounds = Union(shape.bounds, Rect::Of(at, {1, 1}));
    const Rect inner = shape.bounds.Grown(-1);
    int64_t on_border = 0;
    // An enlarged shape has all its edges on one grid.
    for (const Point at : pixels_[label]) {
      const Point from = at - shape.bounds.origin();
      if (LabelAt(at + Point{-1, 0}) != label) shape.scale = std::gcd(shape.scale, from.x);
      if (LabelAt(at + Point{1, 0}) != label) shape.scale = std::gcd(shape.scale, from.x + 1);
      if (LabelAt(at + Point{0, -1}) != label) shape.scale = std::gcd(shape.scale, from.y);
      if (LabelAt(at + Point{0, 1}) != label) shape.scale = std::gcd(shape.scale, from.y + 1);
      on_border += !inner.Contains(at);
    }
    for (const Point at : pixels_[label]) {
      const Point from = at - shape.bounds.origin();
      if (from.x % shape.scale == 0 && from.y % shape.scale == 0) shape.blocks.push_back(at);
    }
    const int64_t area = shape.bounds.size().area();
    const bool has_border = on_border == area - (inner.empty() ? 0 : inner.size().area());
    const Size size = shape.bounds.size();
    const bool may_be_zero = size.height > size.width && size.height <= kTallestDigit * shape.scale;
    shape.is_box = (has_border && !may_be_zero) || 10 * std::ssize(pixels_[label]) >= 9 * area;
    return shape;
  }

 private:
  size_t Offset(Point at) const { return (at.y - area_.y) * area_.width + at.x - area_.x; }
  int32_t LabelAt(Point at) const { return labels_[Offset(at)]; }

  Rect area_;
  std::vector<int32_t> labels_;
  std::vector<std::vector<Point>> pixels_;
};

// Whether the layer wrote `ink` there with some alpha, give or take rounding.
bool IsFaded(Color ink, const LayerOutput& output, Point at) {
  return std::ranges::all_of(std::array{Red, Green, Blue}, [&](auto channel) {
    const auto over_black = static_cast<int>(channel(output.over_black.At(at)));
    const int alpha = 255 - static_cast<int>(channel(output.over_white.At(at))) + over_black;
    return std::abs(over_black - static_cast<int>(channel(ink)) * alpha / 255) <= 2;
  });
}

}  // namespace

std::vector<GlyphShape> FindGlyphShapes(const LayerOutput& output, const Bitmap& stamp,
                                        std::optional<Color> ink) {
  const Image& layer = output.over_black;
  const Shapes shapes(layer, stamp);
  std::vector<bool> is_ground(shapes.size());
  for (int32_t label = 0; label < shapes.size(); ++label) {
    if (ink) {
      // Faded text counts, but not a panel of the ink's colour, nor a smooth glyph's fringe.
      const Point at = shapes.PixelsOf(label)[0];
      is_ground[label] =
          layer.At(at) != *ink &&
          !(IsFaded(*ink, output, at) && shapes.IsAlone(label) && !shapes.Measure(label).is_box);
    } else if (const int32_t outer = shapes.Surrounding(label); outer != kNone) {
      if (shapes.PixelsOf(outer).size() >= 4 * shapes.PixelsOf(label).size())
        is_ground[outer] = true;
    }
  }
  std::vector<GlyphShape> found;
  for (int32_t label = 0; label < shapes.size(); ++label) {
    if (!is_ground[label]) found.push_back(shapes.Measure(label));
  }
  return found;
}

}  // namespace frameproof
