#include "renderer/pixels/sprite.h"

#include <array>
#include <utility>

namespace frameproof {

Sheet::Sheet(Surface<Color> pixels, std::optional<Color> key) : colors(std::move(pixels)) {
  if (key) std::replace(colors.Row(0), colors.Row(colors.height()), *key, kClear);
  opacity = OpacityOf(Rect::Of(colors.size()));
}

Opacity Sheet::OpacityOf(const Rect& region) const {
  return ActiveKernels().opacity(colors.From(region.origin()), region.size());
}

namespace {

// Gives Sample for one offset after another, without dividing.
class Sampler {
 public:
  Sampler(Coord offset, Coord from, Coord to, bool flip) : divisor_(2 * to) {
    const Coord centre = (2 * (flip ? to - 1 - offset : offset) + 1) * from;
    const Coord step = flip ? -2 * from : 2 * from;
    sample_ = centre / divisor_;
    remainder_ = centre % divisor_;
    whole_step_ = FloorDiv(step, divisor_);
    part_step_ = FloorMod(step, divisor_);
  }

  Coord Next() {
    const Coord sample = sample_;
    remainder_ += part_step_;
    const bool carry = remainder_ >= divisor_;
    remainder_ -= carry ? divisor_ : 0;
    sample_ += whole_step_ + carry;
    return sample;
  }

 private:
  Coord divisor_;
  Coord sample_;
  Coord remainder_;
  Coord whole_step_;
  Coord part_step_;
};

// For a sprite whose columns on screen are its sheet's, one for one.
template <typename Pixel>
void CopyRows(const Sprite& sprite, const Rect& part, Rows<const Pixel> source, Rows<Pixel> out) {
  const PixelKernels<Pixel>& kernels = ActiveKernels().For<Pixel>();
  for (Coord y = 0; y < part.height; ++y) {
    const Pixel* row =
        source[Sample(part.y + y, sprite.source.height, sprite.size().height, sprite.flip_y)];
    if (sprite.flip_x) {
      kernels.mirror(out[y], row + sprite.source.width - part.right(), part.width);
    } else {
      kernels.copy({out[y]}, {row + part.x}, {part.width, 1});
    }
  }
}

// For any sprite. Every row takes the same columns, so those are found once.
template <typename Pixel>
void GatherRows(const Sprite& sprite, const Rect& part, Rows<const Pixel> source, Rows<Pixel> out) {
  constexpr Coord kColumns = 256;
  const Size natural = sprite.natural_size();
  const Size size = sprite.size();
  const Point steps = sprite.transpose ? Point{source.stride, 1} : Point{1, source.stride};
  Sampler across(part.x, natural.width, size.width, sprite.flip_x);
  const Sampler from_top(part.y, natural.height, size.height, sprite.flip_y);
  std::array<Coord, kColumns> columns;
  for (Coord left = 0; left < part.width; left += kColumns) {
    const Coord count = std::min(kColumns, part.width - left);
    for (Coord x = 0; x < count; ++x) columns[x] = steps.x * across.Next();
    Sampler down = from_top;
    const Pixel* above = nullptr;
    for (Coord y = 0; y < part.height; ++y) {
      const Pixel* row = source.first + steps.y * down.Next();
      Pixel* to = out[y] + left;
      if (std::exchange(above, row) == row) {
        std::copy_n(to - out.stride, count, to);
        continue;
      }
#pragma GCC unroll 4
      for (Coord x = 0; x < count; ++x) to[x] = row[columns[x]];
    }
  }
}

}  // namespace

template <typename Pixel>
void MakeSpritePixels(const Sprite& sprite, const Rect& part, Rows<Pixel> out) {
  const Kernels& kernels = ActiveKernels();
  const Rows<const Pixel> source = sprite.sheet->Pixels<Pixel>().From(sprite.source.origin());
  if (sprite.transpose || sprite.size().width != sprite.source.width) {
    GatherRows(sprite, part, source, out);
  } else {
    CopyRows(sprite, part, source, out);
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
