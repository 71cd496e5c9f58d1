// Looking indices up in tables.
// Part of kernels_vector.cc, which includes it once for each instruction set.

// A byte shuffle reads sixteen entries, so the cost grows with the table's size.
HWY_INLINE Vec<Index> Entries(const IndexTable& table, Vec<Index> indices) {
  const Vec<Index> low = hn::And(indices, Splat<Index>(15));
  const Vec<Index> high = hn::Xor(indices, low);
  Vec<Index> found = Splat(kSkip);
  for (int first = 0; first < table.size; first += 16) {
    const Vec<Index> block = hn::LoadDup128(Tag<Index>(), table.entries.data() + first);
    found = hn::IfThenElse(hn::Eq(high, Splat(static_cast<Index>(first))),
                           hn::TableLookupBytes(block, low), found);
  }
  if (table.size >= 256) return found;
  const Vec<Index> size = Splat(static_cast<Index>(table.size));
  return hn::IfThenElse(hn::Eq(hn::Max(indices, size), indices), Splat(kSkip), found);
}

void LookUp(Index* to, const Index* from, Coord count, const IndexTable& table) {
  if (table.size > 16) {
    return Generate(to, count, [&](Coord x) HWY_ATTR { return Entries(table, Load(from + x)); });
  }
  const Vec<Index> first_16 = Entries(table, hn::And(hn::Iota(Tag<Index>(), 0), Splat<Index>(15)));
  Generate(to, count, [&](Coord x) HWY_ATTR {
    const Vec<Index> indices = Load(from + x);
    const Vec<Index> low = hn::And(indices, Splat<Index>(15));
    return hn::IfThenElse(hn::Eq(indices, low), hn::TableLookupBytes(first_16, low), Splat(kSkip));
  });
}

// A byte shuffle looks up one channel of sixteen colours.
void Expand(Color* to, const Index* from, Coord count, const Palette& palette) {
  Coord x = 0;
  if (palette.size() <= 16) {
    const hn::Full128<uint8_t> block;
    hn::Vec<decltype(block)> planes[4];
    hn::LoadInterleaved4(block, reinterpret_cast<const uint8_t*>(palette.colors().data()),
                         planes[0], planes[1], planes[2], planes[3]);
    alignas(16) uint8_t tables[4][16];
    for (int i = 0; i < 4; ++i) hn::Store(planes[i], block, tables[i]);
    const auto table = [&](int i) HWY_ATTR { return hn::LoadDup128(Tag<uint8_t>(), tables[i]); };
    const Vec<uint8_t> blue = table(0), green = table(1), red = table(2), alpha = table(3);
    for (; x + kLanes<Index> <= count; x += kLanes<Index>) {
      const Vec<Index> at = Load(from + x);
      hn::StoreInterleaved4(hn::TableLookupBytes(blue, at), hn::TableLookupBytes(green, at),
                            hn::TableLookupBytes(red, at), hn::TableLookupBytes(alpha, at),
                            Tag<uint8_t>(), reinterpret_cast<uint8_t*>(to + x));
    }
  }
  PlainKernels().expand(to + x, from + x, count - x, palette);
}

Index Largest(const Index* from, Coord count) {
  Vec<Index> largest = Splat<Index>(0);
  Scan<Index>({from}, {count, 1}, 0,
              [&](Vec<Index> indices) HWY_ATTR { largest = hn::Max(largest, indices); });
  std::array<Index, kLanes<Index>> lanes;
  hn::StoreU(largest, Tag<Index>(), lanes.data());
  return std::ranges::max(lanes);
}
