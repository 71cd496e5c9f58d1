#include "renderer/pixels/sprite.h"

#include <utility>

namespace frameproof {

Sheet::Sheet(Surface<Color> pixels, std::optional<Color> key) : colors(std::move(pixels)) {
  if (key) std::replace(colors.Row(0), colors.Row(colors.height()), *key, kClear);
  opacity = OpacityOf(Rect::Of(colors.size()));
}

Opacity Sheet::OpacityOf(const Rect& region) const {
  Opacity found = Opacity::kOpaque;
  for (Coord y = region.y; y < region.bottom(); ++y) {
    for (const Color color : std::span(colors.Row(y) + region.x, region.width)) {
      if (IsTranslucent(color)) return Opacity::kTranslucent;
      if (color == kClear) found = Opacity::kKeyed;
    }
  }
  return found;
}

template <typename Pixel>
void MakeSpritePixels(const Sprite& sprite, const Rect& part, Rows<Pixel> out) {
  const Kernels& kernels = ActiveKernels();
  const Size natural = sprite.natural_size();
  const Size size = sprite.size();
  const Rows<const Pixel> source = sprite.sheet->Pixels<Pixel>().From(sprite.source.origin());
  const Point steps = sprite.transpose ? Point{source.stride, 1} : Point{1, source.stride};
  for (Coord y = 0; y < part.height; ++y) {
    const Pixel* row =
        source.first + steps.y * Sample(part.y + y, natural.height, size.height, sprite.flip_y);
    if (sprite.transpose && size.width == natural.width) {
      const Coord step = sprite.flip_x ? -steps.x : steps.x;
      const Pixel* first = row + steps.x * (sprite.flip_x ? size.width - 1 - part.x : part.x);
      for (Coord x = 0; x < part.width; ++x) out[y][x] = first[step * x];
    } else if (size.width != natural.width) {
      for (Coord x = 0; x < part.width; ++x) {
        out[y][x] = row[steps.x * Sample(part.x + x, natural.width, size.width, sprite.flip_x)];
      }
    } else if (sprite.flip_x) {
      kernels.For<Pixel>().mirror(out[y], row + size.width - part.right(), part.width);
    } else {
      kernels.For<Pixel>().copy({out[y]}, {row + part.x}, {part.width, 1});
    }
  }
  if (sprite.tint == kWhite) return;
  if constexpr (std::is_same_v<Pixel, Index>) {
    kernels.look_up(out.first, out.first, part.size().area(), *sprite.tinted_indices);
  } else {
    kernels.tint(out.first, out.first, part.size().area(), sprite.tint);
  }
}

template void MakeSpritePixels(const Sprite&, const Rect&, Rows<Index>);
template void MakeSpritePixels(const Sprite&, const Rect&, Rows<Color>);

}  // namespace frameproof
