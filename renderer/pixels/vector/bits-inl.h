// Painting on bitmaps.
// Part of kernels_vector.cc, which includes it once for each instruction set.

// Pattern::Word for the rows from `y` on, one in each lane.
HWY_INLINE Vec<uint64_t> PatternWords(Pattern pattern, Coord y) {
  static constexpr std::array<uint64_t, 16> kRowSelectors = [] {
    std::array<uint64_t, 16> selectors{};
    for (size_t row = 0; row < 16; ++row) selectors[row] = row % 8 * 0x0101010101010101;
    return selectors;
  }();
  return As<uint64_t>(hn::TableLookupBytes(As<uint8_t>(Splat(pattern.bits)),
                                           As<uint8_t>(Load(kRowSelectors.data() + (y & 7)))));
}

// The bits, of the strip that starts at column `left`, that lie in the columns of `area`.
HWY_INLINE Vec<uint64_t> ColumnsFrom(Coord left, const Rect& area) {
  return Splat(LowBits(area.right() - left) & ~LowBits(std::max<Coord>(area.x - left, 0)));
}

// Paints the bits that cover(y) gives for the rows from `y` on. The first is screen row `top`.
template <typename Cover>
HWY_INLINE void PaintRows(uint64_t* words, Coord top, Coord rows, Brush brush, Cover cover) {
  constexpr Coord kStep = kLanes<uint64_t>;
  // Rows eight apart share their row of the pattern.
  for (Coord first = 0; first < 8; first += kStep) {
    const Vec<uint64_t> erase = PatternWords(brush.erase, top + first);
    const Vec<uint64_t> flip = PatternWords(brush.flip, top + first);
    const auto painted = [&](Coord y) HWY_ATTR {
      const Vec<uint64_t> bits = cover(y);
      return hn::Xor(hn::AndNot(hn::And(bits, erase), Load(words + y)), hn::And(bits, flip));
    };
    Coord y = first;
    for (; y + kStep <= rows; y += 8) hn::StoreU(painted(y), Tag<uint64_t>(), words + y);
    if (y < rows) StoreWhere<uint64_t>(First<uint64_t>(rows - y), painted(y), words + y);
  }
}

void FillBits(BitColumns to, const Rect& rect, Brush brush) {
  const Rect area = rect;
  for (Coord left = area.x & ~Coord{63}; left < area.right(); left += 64) {
    const Vec<uint64_t> columns = ColumnsFrom(left, area);
    PaintRows(to.first + (left >> 6) * to.pitch + area.y, area.y, area.height, brush,
              [&](Coord /*y*/) HWY_ATTR { return columns; });
  }
}

// The column's words for the rows from `y` on.
HWY_INLINE Vec<uint64_t> WordsOf(const BitColumn& column, Coord y) {
  const Vec<uint64_t> high =
      hn::ShiftLeftSame(hn::ShiftLeft<1>(Load(column.high + y)), 63 - column.shift);
  return hn::And(Splat(column.keep),
                 hn::Or(hn::ShiftRightSame(Load(column.low + y), column.shift), high));
}

void PaintBits(uint64_t* to, const BitColumn& column, Coord top, Coord rows, Brush brush) {
  // Field by field: one wide load of what was just stored in parts would stall.
  const BitColumn mask{column.low, column.high, column.shift, column.keep};
  PaintRows(to, top, rows, brush, [&](Coord y) HWY_ATTR { return WordsOf(mask, y); });
}

void OrStrips(BitColumns to, std::span<const BitStrip> strips, Point offset) {
  for (const BitStrip& strip : strips) {
    const uint64_t* const rows = strip.rows;
    const Coord height = strip.height;
    const Point at = offset + Point{strip.x, strip.y};
    const int shift = static_cast<int>(at.x & 63);
    const bool spills = shift + strip.width > 64;
    const auto paint = [&](uint64_t* words, auto place) HWY_ATTR {
      const auto inked = [&](Coord y)
                             HWY_ATTR { return hn::Or(Load(words + y), place(Load(rows + y))); };
      // The commonest heights get no loop.
      if (height == 8) return GenerateExactly<8>(words, inked);
      if (height == 16) return GenerateExactly<16>(words, inked);
      Generate(words, height, inked);
    };
    uint64_t* const words = to.first + (at.x >> 6) * to.pitch + at.y;
    paint(words, [&](Vec<uint64_t> bits) HWY_ATTR { return hn::ShiftLeftSame(bits, shift); });
    if (!spills) continue;
    paint(words + to.pitch,
          [&](Vec<uint64_t> bits) HWY_ATTR { return hn::ShiftRightSame(bits, 64 - shift); });
  }
}

// Highway's IfVecThenElse chooses whole lanes on some targets.
HWY_INLINE Vec<uint64_t> SelectBits(Vec<uint64_t> mask, Vec<uint64_t> yes, Vec<uint64_t> no) {
#if HWY_TARGET <= HWY_AVX3
  return hn::IfVecThenElse(mask, yes, no);
#else
  return hn::Or(hn::And(mask, yes), hn::AndNot(mask, no));
#endif
}

// It stores whole, aligned vectors, which the next sprite can then load without a stall.
void CopyBits(BitColumns to, const Rect& rect, const PlacedBits& from, const PlacedBits& mask) {
  constexpr Coord kStep = kLanes<uint64_t>;
  const Rect area = rect;
  const Coord top = area.y & -kStep;
  const Coord rows = area.bottom() - top;
  const Vec<uint64_t> below_top =
      hn::IfThenZeroElse(First<uint64_t>(area.y - top), Splat(~uint64_t{0}));
  for (Coord left = area.x & ~Coord{63}; left < area.right(); left += 64) {
    uint64_t* const words = to.first + (left >> 6) * to.pitch + top;
    const BitColumn bits = from.Column(left, top);
    const BitColumn drawn = mask.Column(left, top);
    const Vec<uint64_t> columns = ColumnsFrom(left, area);
    Vec<uint64_t> inside = hn::And(columns, below_top);
    for (Coord y = 0; y < rows; y += kStep, inside = columns) {
      const Vec<uint64_t> chosen =
          hn::IfThenElseZero(First<uint64_t>(rows - y), hn::And(inside, WordsOf(drawn, y)));
      hn::StoreU(SelectBits(chosen, WordsOf(bits, y), Load(words + y)), Tag<uint64_t>(), words + y);
    }
  }
}

// Sixteen rows of a strip stay in registers while all the shapes that touch them are painted.
void PaintGlyphs(BitColumns to, const GlyphRun& glyphs, const Rect& area) {
  constexpr Coord kStep = kLanes<uint64_t>;
  constexpr Coord kVectors = GlyphRun::kSlackWords / kStep;
  const GlyphRun run = glyphs;
  const Rect clip = area;
  const Vec<uint64_t> advance = Splat<uint64_t>(run.advance);
  for (Coord y = clip.y; y < clip.bottom(); y += kStep * kVectors) {
    const uint64_t* atlas = run.atlas + (y - run.at.y);
    const Coord rows = clip.bottom() - y;
    Coord next = 0;
    for (Coord left = clip.x & ~Coord{63}; left < clip.right(); left += 64) {
      uint64_t* words = to.first + (left >> 6) * to.pitch + y;
      Vec<uint64_t> painted[kVectors];
#pragma GCC unroll 8
      for (Coord v = 0; v < kVectors; ++v) painted[v] = Load(words + v * kStep);
      const auto paint = [&](Coord i, auto place) HWY_ATTR {
#pragma GCC unroll 8
        for (Coord v = 0; v < kVectors; ++v) {
          painted[v] = SelectBits(place(Load(atlas + run.starts[i] + v * kStep)),
                                  PatternWords(run.patterns[i], y + v * kStep % 8), painted[v]);
        }
      };

      Coord x = run.at.x + next * run.advance - left;
      for (; next > 0 && x - run.advance + run.width > 0; x -= run.advance) --next;
      for (; next < run.count && x < 0; ++next, x += run.advance) {
        if (x + run.width <= 0) continue;
        paint(next, [&](Vec<uint64_t> bits)
                        HWY_ATTR { return hn::ShiftRightSame(bits, static_cast<int>(-x)); });
      }
      Vec<uint64_t> shift = Splat<uint64_t>(x);
      for (; next < run.count && x < 64; ++next, x += run.advance) {
        paint(next, [&](Vec<uint64_t> bits) HWY_ATTR { return hn::Shl(bits, shift); });
        shift = hn::Add(shift, advance);
      }

      const Vec<uint64_t> keep = ColumnsFrom(left, clip);
#pragma GCC unroll 8
      for (Coord v = 0; v < kVectors; ++v) {
        uint64_t* out = words + v * kStep;
        const Vec<uint64_t> result = SelectBits(keep, painted[v], Load(out));
        if (rows >= (v + 1) * kStep) {
          hn::StoreU(result, Tag<uint64_t>(), out);
        } else if (rows > v * kStep) {
          StoreWhere<uint64_t>(First<uint64_t>(rows - v * kStep), result, out);
        }
      }
    }
  }
}

int64_t CountBits(const uint64_t* a, const uint64_t* b, uint64_t keep, Coord rows) {
  Vec<uint64_t> sums = Splat<uint64_t>(0);
  const auto add = [&](Coord y, Vec<uint64_t> counted) HWY_ATTR {
    const Vec<uint64_t> bits = hn::And(counted, hn::And(Load(a + y), Load(b + y)));
    sums = hn::Add(sums, hn::SumsOf8(hn::PopulationCount(As<uint8_t>(bits))));
  };
  Coord y = 0;
  for (; y + kLanes<uint64_t> <= rows; y += kLanes<uint64_t>) add(y, Splat(keep));
  if (y < rows) add(y, hn::IfThenElseZero(First<uint64_t>(rows - y), Splat(keep)));
  return static_cast<int64_t>(hn::GetLane(hn::SumOfLanes(Tag<uint64_t>(), sums)));
}

void PaintIndices(uint64_t* to, Rows<const Index> from, Size size, int left, Coord top,
                  std::span<const IndexTable, 8> pattern_rows, Pattern screen) {
  // Each lane's bit within a pattern's row.
  const Vec<Index> lane_bits =
      As<Index>(Splat(std::rotr(uint64_t{0x8040201008040201}, 8 * (left & 7))));
  const uint64_t inside = LowBits(size.width);
  for (Coord y = 0; y < size.height; ++y) {
    uint64_t white = 0;
    uint64_t drawn = 0;
    for (Coord x = 0; x < size.width; x += kLanes<Index>) {
      const Vec<Index> indices = Load(from[y] + x);
      const Vec<Index> rows = Entries(pattern_rows[(top + y) & 7], indices);
      white |= BitsOf<Index>(hn::TestBit(rows, lane_bits)) << x;
      drawn |= BitsOf<Index>(hn::Ne(indices, Splat(kSkip))) << x;
    }
    drawn = (drawn & inside) << left & screen.Word(top + y);
    to[y] = (to[y] & ~drawn) | (white << left & drawn);
  }
}
