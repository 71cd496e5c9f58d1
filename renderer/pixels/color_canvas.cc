#include "renderer/pixels/color_canvas.h"

namespace frameproof {
namespace {

template <typename Pixel>
constexpr bool kBlends = std::is_same_v<Pixel, Color>;

template <typename Pixel>
Pixel ValueOf(const Paint& paint) {
  if constexpr (kBlends<Pixel>) {
    return paint.color;
  } else {
    return paint.index;
  }
}

template <typename Pixel>
const PixelKernels<Pixel>& KernelsFor() {
  return ActiveKernels().For<Pixel>();
}

}  // namespace

template <typename Pixel>
void ColorCanvas<Pixel>::Attach(Surface<Pixel>& surface) {
  surface_ = &surface;
  set_clip(Rect::Of(surface.size()));
}

template <typename Pixel>
void ColorCanvas<Pixel>::Clear(Pixel value) {
  if (!clip().empty()) KernelsFor<Pixel>().fill(surface_->From({}), {&clip(), 1}, value);
}

template <typename Pixel>
Rows<Pixel> ColorCanvas<Pixel>::SolidRows(Coord width, Pixel value) {
  scratch_.Reserve(surface_->width());
  std::fill_n(scratch_.data(), width, value);
  return {scratch_.data(), 0};
}

template <typename Pixel>
void ColorCanvas<Pixel>::FillInside(std::span<const Rect> areas, const Paint& paint) {
  if (IsOpaque(paint.color)) {
    KernelsFor<Pixel>().fill(surface_->From({}), areas, ValueOf<Pixel>(paint));
  } else if constexpr (kBlends<Pixel>) {
    for (const Rect& area : areas) {
      ActiveKernels().blend(surface_->From(area.origin()), SolidRows(area.width, paint.color),
                            area.size());
    }
  }
}

template <typename Pixel>
void ColorCanvas<Pixel>::Fill(const Bitmap& mask, Point at, const Paint& paint) {
  const Rect area = Intersection(mask.bounds() + at, clip());
  for (Coord x = area.x; x < area.right(); x += 64) {
    const Coord width = std::min<Coord>(64, area.right() - x);
    if (IsOpaque(paint.color)) {
      KernelsFor<Pixel>().fill_masked(surface_->From({x, area.y}),
                                      mask.Column(Point{x, area.y} - at), {width, area.height},
                                      ValueOf<Pixel>(paint));
    } else if constexpr (kBlends<Pixel>) {
      for (Coord y = area.y; y < area.bottom(); ++y) {
        const Rows<Color> row = SolidRows(width, kClear);
        KernelsFor<Color>().fill_masked(row, mask.Column(Point{x, y} - at), {width, 1},
                                        paint.color);
        ActiveKernels().blend(surface_->From({x, y}), row, {width, 1});
      }
    }
  }
}

template <typename Pixel>
void ColorCanvas<Pixel>::Blit(const Sprite& sprite, Point at) {
  if (sprite.tint == kClear) return;
  const Opacity opacity = IsOpaque(sprite.tint) ? sprite.opacity : Opacity::kTranslucent;
  auto kernel =
      opacity == Opacity::kOpaque ? KernelsFor<Pixel>().copy : KernelsFor<Pixel>().copy_keyed;
  if constexpr (kBlends<Pixel>) {
    if (opacity == Opacity::kTranslucent) kernel = ActiveKernels().blend;
  }
  ForSpritePixels(sprite, at, clip(), scratch_, [&](Rows<const Pixel> rows, const Rect& area) {
    kernel(surface_->From(area.origin()), rows, area.size());
  });
}

template class ColorCanvas<Index>;
template class ColorCanvas<Color>;

}  // namespace frameproof
