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
  Generate(to, count, [&](Coord x) HWY_ATTR { return Entries(table, Load(from + x)); });
}

Index Largest(const Index* from, Coord count) {
  Vec<Index> largest = Splat<Index>(0);
  for (Coord x = 0; x < count; x += kLanes<Index>) {
    largest = hn::Max(largest, hn::IfThenElseZero(First<Index>(count - x), Load(from + x)));
  }
  std::array<Index, kLanes<Index>> lanes;
  hn::StoreU(largest, Tag<Index>(), lanes.data());
  return std::ranges::max(lanes);
}
