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
  opaque_ = false;
  set_clip(Rect::Of(surface.size()));
}

template <typename Pixel>
void ColorCanvas<Pixel>::Clear(Pixel value) {
  if (!clip().empty()) KernelsFor<Pixel>().fill(surface_->From({}), {&clip(), 1}, value);
}

template <typename Pixel>
Rows<Pixel> ColorCanvas<Pixel>::SolidRows(Coord width, Pixel value) {
  scratch_.Reserve(kScratchPixels);
  const Rect row{0, 0, width, 1};
  KernelsFor<Pixel>().fill({scratch_.data(), width}, {&row, 1}, value);
  return {scratch_.data(), 0};
}

template <typename Pixel>
void ColorCanvas<Pixel>::FillInside(std::span<const Rect> areas, const Paint& paint) {
  if (IsOpaque(paint.color)) {
    KernelsFor<Pixel>().fill(surface_->From({}), areas, ValueOf<Pixel>(paint));
  } else if constexpr (kBlends<Pixel>) {
    for (const Rect& area : areas) {
      BlendKernel()(surface_->From(area.origin()), SolidRows(area.width, paint.color), area.size());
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
      constexpr Coord kBand = 64;
      static_assert(64 * kBand <= kScratchPixels);
      for (Coord y = area.y; y < area.bottom(); y += kBand) {
        const Size size{width, std::min(kBand, area.bottom() - y)};
        const Rows<Color> ink{SolidRows(size.area(), kClear).first, width};
        KernelsFor<Color>().fill_masked(ink, mask.Column(Point{x, y} - at), size, paint.color);
        BlendKernel()(surface_->From({x, y}), ink, size);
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
    if (opacity == Opacity::kTranslucent) kernel = BlendKernel();
  }
  ForSpritePixels(sprite, at, clip(), scratch_, [&](Rows<const Pixel> rows, const Rect& area) {
    kernel(surface_->From(area.origin()), rows, area.size());
  });
}

template <typename Pixel>
void ColorCanvas<Pixel>::BlitTiles(const TileRun& run, Point at) {
  const Coord count = std::ssize(run.starts);
  const Coord width = run.tile.width;
  const Rect area = Intersection({at.x, at.y, count * width, run.tile.height}, clip());
  if (area.empty()) return;
  // The kernel takes the tiles whose every column shows.
  const Coord first = CeilDiv(area.x - at.x, width);
  const Coord end = std::max(first, (area.right() - at.x) / width);
  Canvas::BlitTiles({run.sheet, run.tile, run.starts.first(first)}, at);
  if (first < end) {
    KernelsFor<Pixel>().copy_tiles(surface_->From({at.x + first * width, area.y}),
                                   run.sheet->Pixels<Pixel>().From({0, area.y - at.y}),
                                   run.starts.subspan(first, end - first), {width, area.height});
  }
  Canvas::BlitTiles({run.sheet, run.tile, run.starts.subspan(end)}, {at.x + end * width, at.y});
}

template class ColorCanvas<Index>;
template class ColorCanvas<Color>;

}  // namespace frameproof
