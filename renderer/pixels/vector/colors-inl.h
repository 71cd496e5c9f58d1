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
  const Vec<Color> alpha = hn::ShiftRight<24>(top);
  const Vec<uint16_t> weight = As<uint16_t>(hn::Or(alpha, hn::ShiftLeft<16>(alpha)));
  const Vec<uint16_t> rest = hn::Xor(weight, Splat<uint16_t>(255));
  const Channels a = Split(top);
  const Channels b = Split(bottom);
  return hn::Or(Splat(kBlack), JoinDividing(hn::Add(hn::Mul(a.even, weight), hn::Mul(b.even, rest)),
                                            hn::Add(hn::Mul(a.odd, weight), hn::Mul(b.odd, rest))));
}

void Blend(Rows<Color> to, Rows<const Color> from, Size size) {
  for (Coord y = 0; y < size.height; ++y) {
    for (Coord x = 0; x < size.width; x += kLanes<Color>) {
      const Mask<Color> inside = First<Color>(size.width - x);
      const Vec<Color> bottom = Load(to[y] + x);
      const Mask<Color> see_through = hn::Ne(hn::Or(bottom, Splat(kBlack)), bottom);
      if (HWY_LIKELY(hn::AllFalse(Tag<Color>(), hn::And(inside, see_through)))) {
        StoreWhere<Color>(inside, OverOpaque(Load(from[y] + x), bottom), to[y] + x);
      } else {
        // A translucent destination needs a true division.
        PlainKernels().blend({to[y] + x}, {from[y] + x},
                             {std::min(size.width - x, kLanes<Color>), 1});
      }
    }
  }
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
