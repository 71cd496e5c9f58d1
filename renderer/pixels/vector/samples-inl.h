// Between pixels and the bytes that files hold.
// Part of kernels_vector.cc, which includes it once for each instruction set.

void PackNibbles(uint8_t* to, const Index* from, Coord count) {
  const auto pack = [](const Index* pairs) HWY_ATTR {
    const Vec<uint16_t> both = As<uint16_t>(hn::And(Load(pairs), Splat<Index>(15)));
    return As<uint8_t>(hn::Or(hn::ShiftLeft<4>(both), hn::ShiftRight<8>(both)));
  };
  Generate(to, count, [&](Coord x) HWY_ATTR {
    return hn::ConcatEven(Tag<uint8_t>(), pack(from + 2 * x + kLanes<Index>), pack(from + 2 * x));
  });
}

void UnpackNibbles(Index* to, const uint8_t* from, Coord count) {
  const hn::Rebind<uint8_t, Tag<uint16_t>> half;
  Generate(to, 2 * count, [&](Coord x) HWY_ATTR {
    const Vec<uint16_t> bytes = hn::PromoteTo(Tag<uint16_t>(), hn::LoadU(half, from + x / 2));
    return hn::And(As<Index>(hn::Or(hn::ShiftRight<4>(bytes), hn::ShiftLeft<8>(bytes))),
                   Splat<Index>(15));
  });
}

void ReverseEachByte(uint8_t* bytes, Coord count) {
  alignas(16) static constexpr uint8_t kReversed[16] = {0, 8, 4, 12, 2, 10, 6, 14,
                                                        1, 9, 5, 13, 3, 11, 7, 15};
  const Vec<uint8_t> table = hn::LoadDup128(Tag<uint8_t>(), kReversed);
  Generate(bytes, count, [&](Coord x) HWY_ATTR {
    const Vec<uint8_t> both = Load(bytes + x);
    return hn::Or(hn::ShiftLeft<4>(hn::TableLookupBytes(table, hn::And(both, Splat<uint8_t>(15)))),
                  hn::TableLookupBytes(table, hn::ShiftRight<4>(both)));
  });
}

HWY_INLINE Vec<Color> SwapRedAndBlue(Vec<Color> colors) {
  alignas(16) static constexpr uint8_t kSwap[16] = {2,  1, 0, 3,  6,  5,  4,  7,
                                                    10, 9, 8, 11, 14, 13, 12, 15};
  return Shuffled(colors, kSwap);
}

// Three-byte pixels straddle the blocks that byte shuffles keep to, so they take one block a time.
using Block = hn::Full128<uint8_t>;

void FromSamples(Color* to, const uint8_t* from, Coord count, bool alpha) {
  if (alpha) {
    return Generate(to, count, [&](Coord x) HWY_ATTR {
      const Vec<Color> colors = SwapRedAndBlue(As<Color>(Load(from + 4 * x)));
      return hn::IfThenZeroElse(hn::Eq(hn::ShiftRight<24>(colors), Splat(kClear)), colors);
    });
  }
  alignas(16) static constexpr uint8_t kSpread[16] = {2, 1, 0, 0, 5,  4,  3, 0,
                                                      8, 7, 6, 0, 11, 10, 9, 0};
  const hn::Full128<Color> four;
  Coord x = 0;
  for (; x + 4 <= count; x += 4) {
    const auto spread =
        hn::TableLookupBytes(hn::LoadU(Block(), from + 3 * x), hn::Load(Block(), kSpread));
    hn::StoreU(hn::Or(hn::BitCast(four, spread), hn::Set(four, kBlack)), four, to + x);
  }
  PlainKernels().from_samples(to + x, from + 3 * x, count - x, false);
}

void ToSamples(uint8_t* to, const Color* from, const Color* above, Coord count, bool alpha) {
  const auto difference = [&](auto tag, Coord x) HWY_ATTR {
    const auto bytes = hn::LoadU(tag, reinterpret_cast<const uint8_t*>(from + x));
    if (above == nullptr) return bytes;
    return hn::Sub(bytes, hn::LoadU(tag, reinterpret_cast<const uint8_t*>(above + x)));
  };
  if (alpha) {
    return Generate(to, 4 * count, [&](Coord byte) HWY_ATTR {
      return As<uint8_t>(SwapRedAndBlue(As<Color>(difference(Tag<uint8_t>(), byte / 4))));
    });
  }
  alignas(16) static constexpr uint8_t kGather[16] = {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
  Coord x = 0;
  // Each store runs four bytes ahead, so the last pixels are left to the plain kernel.
  for (; x + 6 <= count; x += 4) {
    hn::StoreU(hn::TableLookupBytes(difference(Block(), x), hn::Load(Block(), kGather)), Block(),
               to + 3 * x);
  }
  PlainKernels().to_samples(to + 3 * x, from + x, above != nullptr ? above + x : nullptr, count - x,
                            false);
}

void GreyLevels(Index* to, const Color* from, Coord count, int levels) {
  const hn::Rebind<Index, Tag<Color>> narrow;
  const Vec<Color> even_bytes = Splat<Color>(0x00FF00FF);
  // Each half of a lane is one channel times its weight.
  const auto weighted = [&](Vec<Color> colors, Color weights) HWY_ATTR {
    return As<Color>(
        hn::Mul(As<uint16_t>(hn::And(colors, even_bytes)), As<uint16_t>(Splat(weights))));
  };
  Coord x = 0;
  for (; x + kLanes<Color> <= count; x += kLanes<Color>) {
    const Vec<Color> colors =
        hn::IfThenElse(hn::Eq(Load(from + x), Splat(kClear)), Splat(kWhite), Load(from + x));
    const Vec<Color> halves =
        hn::Add(weighted(colors, 77 << 16 | 29), weighted(hn::ShiftRight<8>(colors), 150));
    const Vec<Color> light = hn::ShiftRight<24>(hn::Add(halves, hn::ShiftLeft<16>(halves)));
    const Vec<Color> level = hn::ShiftRight<8>(weighted(light, levels));
    hn::StoreU(hn::DemoteTo(narrow, As<int32_t>(level)), narrow, to + x);
  }
  PlainKernels().grey_levels(to + x, from + x, count - x, levels);
}
