// Arithmetic on colours.
// Part of kernels_vector.cc, which includes it once for each instruction set.

// round(x / 255), for x <= 255 * 255.
HWY_INLINE Vec<uint16_t> Div255(Vec<uint16_t> x) {
  return hn::MulHigh(hn::Add(x, Splat<uint16_t>(128)), Splat<uint16_t>(257));
}

// A colour's channels in 16-bit lanes: blue and red in `even`, green and alpha in `odd`.
struct Channels {
  Vec<uint16_t> even;
  Vec<uint16_t> odd;
};

HWY_INLINE Channels Split(Vec<Color> colors) {
  const Vec<uint16_t> pairs = As<uint16_t>(colors);
  return {hn::And(pairs, Splat<uint16_t>(255)), hn::ShiftRight<8>(pairs)};
}

HWY_INLINE Vec<Color> JoinDividing(Vec<uint16_t> even, Vec<uint16_t> odd) {
  return As<Color>(hn::Or(Div255(even), hn::ShiftLeft<8>(Div255(odd))));
}

HWY_INLINE Vec<Color> OverOpaque(Vec<Color> top, Vec<Color> bottom) {
  alignas(16) static constexpr uint8_t kAlphas[16] = {3,  128, 3,  128, 7,  128, 7,  128,
                                                      11, 128, 11, 128, 15, 128, 15, 128};
  const Vec<uint16_t> weight = As<uint16_t>(Shuffled(top, kAlphas));
  const Vec<uint16_t> rest = hn::Xor(weight, Splat<uint16_t>(255));
  const Channels a = Split(top);
  const Channels b = Split(bottom);
  return hn::Or(Splat(kBlack), JoinDividing(hn::Add(hn::Mul(a.even, weight), hn::Mul(b.even, rest)),
                                            hn::Add(hn::Mul(a.odd, weight), hn::Mul(b.odd, rest))));
}

HWY_INLINE Mask<Color> AreOpaque(Vec<Color> colors) {
  return hn::Eq(hn::Or(colors, Splat(kBlack)), colors);
}

HWY_INLINE Mask<Color> AreClear(Vec<Color> colors) { return hn::Eq(colors, Splat(kClear)); }

HWY_INLINE Mask<Color> AreTranslucent(Vec<Color> colors) {
  return hn::Not(hn::Or(AreOpaque(colors), AreClear(colors)));
}

HWY_INLINE bool AllOpaque(Rows<const Color> from, Size size) {
  Vec<Color> common = Splat(kWhite);
  Scan(from, size, kWhite, [&](Vec<Color> colors) HWY_ATTR { common = hn::And(common, colors); });
  return hn::AllTrue(Tag<Color>(), AreOpaque(common));
}

Opacity OpacityOf(Rows<const Color> from, Size size) {
  if (AllOpaque(from, size)) return Opacity::kOpaque;
  Mask<Color> any = First<Color>(0);
  Scan(from, size, kWhite,
       [&](Vec<Color> colors) HWY_ATTR { any = hn::Or(any, AreTranslucent(colors)); });
  return hn::AllFalse(Tag<Color>(), any) ? Opacity::kKeyed : Opacity::kTranslucent;
}

void BlendOnOpaque(Rows<Color> to, Rows<const Color> from, Size size) {
  Generate(to, size, [&](Coord x, Coord y) HWY_ATTR {
    // A sprite ends before the processor has learnt its stride.
    __builtin_prefetch(to[y + 3] + x + kLanes<Color> - 1);
    __builtin_prefetch(from[y + 3] + x);
    return OverOpaque(Load(from[y] + x), Load(to[y] + x));
  });
}

// Only a translucent pixel over another needs a true division.
void Blend(Rows<Color> to, Rows<const Color> from, Size size) {
  for (Coord y = 0; y < size.height; ++y) {
    for (Coord x = 0; x < size.width; x += kLanes<Color>) {
      const Coord count = std::min(size.width - x, kLanes<Color>);
      const Vec<Color> top = Load(from[y] + x);
      const Vec<Color> bottom = Load(to[y] + x);
      if (!hn::AllFalse(Tag<Color>(), hn::And(AreTranslucent(top), AreTranslucent(bottom)))) {
        PlainKernels().blend({to[y] + x}, {from[y] + x}, {count, 1});
        continue;
      }
      const Vec<Color> mixed = hn::IfThenElse(AreClear(bottom), top, OverOpaque(top, bottom));
      StoreWhere<Color>(hn::AndNot(AreClear(top), First<Color>(count)), mixed, to[y] + x);
    }
  }
}

void SwapBytes(Color* to, const Color* from, Coord count) {
  Generate(to, count, [&](Coord x) HWY_ATTR { return Shuffled(Load(from + x), kSwapBytes); });
}

void Tint(Color* to, const Color* from, Coord count, Color tint) {
  const Channels by = Split(Splat(tint));
  Generate(to, count, [&](Coord x) HWY_ATTR {
    const Channels color = Split(Load(from + x));
    const Vec<Color> tinted =
        JoinDividing(hn::Mul(color.even, by.even), hn::Mul(color.odd, by.odd));
    return hn::IfThenZeroElse(hn::Eq(hn::ShiftRight<24>(tinted), Splat(kClear)), tinted);
  });
}
