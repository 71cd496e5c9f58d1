// Fills, copies and comparisons, of indices and colours alike.
// Part of kernels_vector.cc, which includes it once for each instruction set.

template <typename Pixel>
void Fill(Rows<Pixel> surface, std::span<const Rect> areas, Pixel value) {
  const Vec<Pixel> values = Splat(value);
  for (Rect area : areas) {
    Pixel* row = surface[area.y] + area.x;
    if (area.width == surface.stride) area = {0, 0, area.width * area.height, 1};
    for (Coord y = 0; y < area.height; ++y, row += surface.stride) {
      Generate(row, area.width, [&](Coord) HWY_ATTR { return values; });
    }
  }
}

template <typename Pixel>
void FillMasked(Rows<Pixel> to, const BitColumn& column, Size size, Pixel value) {
  const Vec<Pixel> values = Splat(value);
  BitColumn mask = column;
  mask.keep &= LowBits(size.width);
  for (Coord y = 0; y < size.height; ++y) {
    const uint64_t bits = mask[y];
    for (Coord x = 0; x < size.width; x += kLanes<Pixel>) {
      StoreWhere<Pixel>(MaskOf<Pixel>(bits >> x), values, to[y] + x);
    }
  }
}

template <typename Pixel>
void Copy(Rows<Pixel> to, Rows<const Pixel> from, Size size) {
  for (Coord y = 0; y < size.height; ++y) {
    Generate(to[y], size.width, [&](Coord x) HWY_ATTR { return Load(from[y] + x); });
  }
}

template <typename Pixel>
void CopyKeyed(Rows<Pixel> to, Rows<const Pixel> from, Size size) {
  const Vec<Pixel> key = Splat(kKey<Pixel>);
  // Column by column, so that the inner loop has no branch on the width.
  for (Coord x = 0; x < size.width; x += kLanes<Pixel>) {
    const Mask<Pixel> inside = First<Pixel>(size.width - x);
    for (Coord y = 0; y < size.height; ++y) {
      const Vec<Pixel> pixels = Load(from[y] + x);
      StoreWhere<Pixel>(hn::And(inside, hn::Ne(pixels, key)), pixels, to[y] + x);
    }
  }
}

template <typename Pixel>
HWY_INLINE Vec<Pixel> Reversed(Vec<Pixel> pixels) {
  const Vec<uint32_t> words = hn::Reverse(Tag<uint32_t>(), As<uint32_t>(pixels));
  if constexpr (sizeof(Pixel) == 4) {
    return words;
  } else {
    alignas(16) static constexpr uint8_t kSwap[16] = {3,  2,  1, 0, 7,  6,  5,  4,
                                                      11, 10, 9, 8, 15, 14, 13, 12};
    return hn::TableLookupBytes(As<uint8_t>(words), hn::LoadDup128(Tag<uint8_t>(), kSwap));
  }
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
  uint64_t bits = 0;
  for (Coord x = 0; x < 64; x += kLanes<Pixel>) {
    bits |= BitsOf<Pixel>(hn::Ne(Load(a + x), Load(b + x))) << x;
  }
  return bits;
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
