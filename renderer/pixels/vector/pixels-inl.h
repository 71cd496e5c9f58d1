// Fills, copies and comparisons, of indices and colours alike.
// Part of kernels_vector.cc, which includes it once for each instruction set.

// Requires a whole vector. The stores at the ends overlap the others, which are aligned.
template <typename Pixel>
HWY_INLINE void FillRow(Pixel* row, Coord count, Vec<Pixel> values) {
  Pixel* const last = row + count - kLanes<Pixel>;
  hn::StoreU(values, Tag<Pixel>(), row);
  row += kLanes<Pixel> - reinterpret_cast<uintptr_t>(row) / sizeof(Pixel) % kLanes<Pixel>;
  for (; row + kLanes<Pixel> < last; row += 2 * kLanes<Pixel>) {
    hn::StoreU(values, Tag<Pixel>(), row);
    hn::StoreU(values, Tag<Pixel>(), row + kLanes<Pixel>);
  }
  if (row < last) hn::StoreU(values, Tag<Pixel>(), row);
  hn::StoreU(values, Tag<Pixel>(), last);
}

template <typename Pixel>
void Fill(Rows<Pixel> surface, std::span<const Rect> areas, Pixel value) {
  const Vec<Pixel> values = Splat(value);
  for (const Rect& area : areas) {
    Pixel* row = surface[area.y] + area.x;
    const bool gapless = area.width == surface.stride;
    const Coord width = gapless ? area.width * area.height : area.width;
    Coord rows = gapless ? 1 : area.height;
    if (width >= kLanes<Pixel>) {
      for (; rows > 0; --rows, row += surface.stride) FillRow(row, width, values);
    } else {
      const Mask<Pixel> inside = First<Pixel>(width);
      for (; rows > 0; --rows, row += surface.stride) StoreWhere<Pixel>(inside, values, row);
    }
  }
}

template <typename Pixel>
void FillMasked(Rows<Pixel> to, const BitColumn& column, Size size, Pixel value) {
  const Vec<Pixel> values = Splat(value);
  BitColumn mask = column;
  mask.keep &= LowBits(size.width);
  const auto fill = [&](auto width) HWY_ATTR {
    for (Coord y = 0; y < size.height; ++y) {
      const uint64_t bits = mask[y];
#pragma GCC unroll 8
      for (Coord x = 0; x < 64; x += kLanes<Pixel>) {
        if (x >= width) break;
        StoreWhere<Pixel>(MaskOf<Pixel>(bits >> x), values, to[y] + x);
      }
    }
  };
  // A constant width leaves no branch in a row.
  return size.width > 64 - kLanes<Pixel> ? fill(kConstant<64>) : fill(size.width);
}

template <typename Pixel>
void Copy(Rows<Pixel> to, Rows<const Pixel> from, Size size) {
  Generate(to, size, [&](Coord x, Coord y) HWY_ATTR { return Load(from[y] + x); });
}

// A row of pixels at a time, because memory takes one stream faster than one for each row.
template <typename Pixel>
void CopyTiles(Rows<Pixel> to, Rows<const Pixel> from, std::span<const uint32_t> starts,
               Size tile) {
  const Coord vectors = CeilDiv(tile.width, kLanes<Pixel>);
  // Whole vectors spill onto the next tiles, which then mend that. The last ones must not spill.
  const Coord spill = vectors * kLanes<Pixel> - tile.width;
  const Coord spilling = std::max<Coord>(std::ssize(starts) - CeilDiv(spill, tile.width), 0);
  const auto copy = [&](auto count) HWY_ATTR {
    for (Coord y = 0; y < tile.height; ++y) {
      Pixel* out = to[y];
      const Pixel* const row = from[y];
#pragma GCC unroll 2
      for (const uint32_t start : starts.first(spilling)) {
        for (Coord x = 0; x < count * kLanes<Pixel>; x += kLanes<Pixel>)
          hn::StoreU(Load(row + start + x), Tag<Pixel>(), out + x);
        out += tile.width;
      }
    }
  };
  // A constant count leaves no loop in a tile.
  if (vectors == 1) {
    copy(kConstant<1>);
  } else if (vectors == 2) {
    copy(kConstant<2>);
  } else {
    copy(vectors);
  }
  for (Coord i = spilling; i < std::ssize(starts); ++i) {
    Copy<Pixel>({to.first + i * tile.width, to.stride}, {from.first + starts[i], from.stride},
                tile);
  }
}

template <typename Pixel>
void CopyKeyed(Rows<Pixel> to, Rows<const Pixel> from, Size size) {
  const Vec<Pixel> key = Splat(kKey<Pixel>);
  ForEachVector<Pixel>(
      size,
      [&](Coord x, Coord y) HWY_ATTR {
        const Vec<Pixel> pixels = Load(from[y] + x);
        StoreUnless<Pixel>(hn::Eq(pixels, key), pixels, to[y] + x);
      },
      [&](Coord x, Coord y, Mask<Pixel> inside) HWY_ATTR {
        const Vec<Pixel> pixels = Load(from[y] + x);
        StoreWhere<Pixel>(hn::AndNot(hn::Eq(pixels, key), inside), pixels, to[y] + x);
      });
}

alignas(16) constexpr uint8_t kSwapBytes[16] = {3,  2,  1, 0, 7,  6,  5,  4,
                                                11, 10, 9, 8, 15, 14, 13, 12};

template <typename Pixel>
HWY_INLINE Vec<Pixel> Reversed(Vec<Pixel> pixels) {
  const Vec<Color> words = hn::Reverse(Tag<Color>(), As<Color>(pixels));
  return As<Pixel>(sizeof(Pixel) == 4 ? words : Shuffled(words, kSwapBytes));
}

template <typename Pixel>
void Mirror(Pixel* to, const Pixel* from, Coord count) {
  Coord x = 0;
  for (; x + kLanes<Pixel> <= count; x += kLanes<Pixel>) {
    hn::StoreU(Reversed<Pixel>(Load(from + count - x - kLanes<Pixel>)), Tag<Pixel>(), to + x);
  }
  for (; x < count; ++x) to[x] = from[count - 1 - x];
}

template <typename Pixel>
HWY_INLINE uint64_t DifferingBits(const Pixel* a, const Pixel* b) {
  uint64_t equal = 0;
#pragma GCC unroll 16
  for (Coord x = 0; x < 64; x += kLanes<Pixel>) {
    equal |= BitsOf<Pixel>(hn::Eq(Load(a + x), Load(b + x))) << x;
  }
  return ~equal;
}

template <typename Pixel>
void Differ(Rows<const Pixel> a, Rows<const Pixel> b, Size size, BitColumns out) {
  const Coord last = (size.width - 1) / 64;
  const uint64_t last_bits = LowBits(size.width - 64 * last);
  for (Coord y = 0; y < size.height; ++y) {
    uint64_t* word = out.first + y;
    for (Coord strip = 0; strip < last; ++strip, word += out.pitch) {
      *word = DifferingBits(a[y] + 64 * strip, b[y] + 64 * strip);
    }
    *word = DifferingBits(a[y] + 64 * last, b[y] + 64 * last) & last_bits;
  }
}
