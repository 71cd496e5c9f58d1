// PNG's filters.
// Part of kernels_vector.cc, which includes it once for each instruction set.

using Samples = Vec<uint8_t>;

enum PngFilter : uint8_t { kNone, kSub, kUp, kAverage, kPaeth };

// Paeth's choice, within 8 bits. It is the neighbour that lies at least twice as far from the
// corner as the other does, or else the corner.
HWY_INLINE Samples Paeth(Samples left, Samples up, Samples corner) {
  const Samples low = hn::Min(left, up);
  const Samples high = hn::Max(left, up);
  const Samples below = hn::SaturatedSub(corner, low);
  const Samples above = hn::SaturatedSub(high, corner);
  const auto at_most_half = [](Samples part, Samples whole) HWY_ATTR {
    return hn::Eq(hn::Min(part, hn::SaturatedSub(whole, part)), part);
  };
  return hn::IfThenElse(at_most_half(below, above), high,
                        hn::IfThenElse(at_most_half(above, below), low, corner));
}

HWY_INLINE Samples Average(Samples left, Samples up) {
  return hn::Sub(hn::AverageRound(left, up), hn::And(hn::Xor(left, up), Splat<uint8_t>(1)));
}

int64_t Filter(uint8_t* to, const uint8_t* row, const uint8_t* above, Coord count, int step,
               int filter) {
  const int64_t first = PlainKernels().filter(to, row, above, step, step, filter);
  Vec<uint64_t> sums = Splat<uint64_t>(0);
  Generate(to + step, count - step, [&](Coord x) HWY_ATTR {
    const Samples left = Load(row + x);
    const Samples up = Load(above + x + step);
    const Samples predicted = filter == kSub       ? left
                              : filter == kUp      ? up
                              : filter == kAverage ? Average(left, up)
                                                   : Paeth(left, up, Load(above + x));
    const Samples result = hn::IfThenElseZero(First<uint8_t>(count - step - x),
                                              hn::Sub(Load(row + x + step), predicted));
    sums = hn::Add(sums, hn::SumsOf8(As<uint8_t>(hn::Abs(As<int8_t>(result)))));
    return result;
  });
  return first + static_cast<int64_t>(hn::GetLane(hn::SumOfLanes(Tag<uint64_t>(), sums)));
}

// Each takes the vector's blocks of four pixels `stride` pixels apart.
template <typename D>
HWY_INLINE hn::Vec<D> LoadBlocks(D tag, const Color* from, Coord stride) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::LoadU(tag, from);
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, LoadBlocks(half, from + hn::MaxLanes(half) / 4 * stride, stride),
                       LoadBlocks(half, from, stride));
  }
}

template <typename D>
HWY_INLINE void StoreBlocks(hn::Vec<D> pixels, D tag, Color* to, Coord stride) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::StoreU(pixels, tag, to);
  } else {
    const hn::Half<D> half;
    StoreBlocks(hn::LowerHalf(half, pixels), half, to, stride);
    StoreBlocks(hn::UpperHalf(half, pixels), half, to + hn::MaxLanes(half) / 4 * stride, stride);
  }
}

// Swaps rows and columns, in each block by itself.
HWY_INLINE void Transpose(Vec<Color> (&four)[4]) {
  const Tag<Color> tag;
#pragma GCC unroll 2
  for (int round = 0; round < 2; ++round) {
    const Vec<Color> a = four[0], b = four[1], c = four[2], d = four[3];
    four[0] = hn::InterleaveLower(tag, a, c);
    four[1] = hn::InterleaveUpper(tag, a, c);
    four[2] = hn::InterleaveLower(tag, b, d);
    four[3] = hn::InterleaveUpper(tag, b, d);
  }
}

// A pixel depends on those to its left and above, so a row can't be shared between lanes. Instead
// each lane takes a row, and runs one pixel behind the lane above. Lane y's pixel at step x is
// band[y][x], and the rows start with zeros until their turn comes.
template <bool kHasAverages>
void UnfilterDiagonally(Rows<Color> band, const Color* above, Coord steps, Vec<Color> filters) {
  const Tag<Color> tag;
  const auto where = [&](Color filter) HWY_ATTR {
    return As<uint8_t>(hn::VecFromMask(tag, hn::Eq(filters, Splat(filter))));
  };
  // With the other neighbours cleared, Paeth's choice is the simpler filters' too.
  const Samples uses_corner = where(kPaeth);
  const Samples uses_left = hn::Or(uses_corner, where(kSub));
  const Samples uses_up = hn::Or(uses_corner, where(kUp));
  const Samples averages = where(kAverage);
  const auto lane_above = hn::IndicesFromVec(
      tag, hn::And(hn::Iota(tag, kLanes<Color> - 1), Splat<Color>(kLanes<Color> - 1)));
  const Mask<Color> top = First<Color>(1);
  Samples left = Splat<uint8_t>(0);
  Samples corner = left;
  for (Coord x = 0; x < steps; x += 4) {
    Vec<Color> four[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) four[i] = LoadBlocks(tag, band[i] + x, 4 * band.stride);
    Transpose(four);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const Samples up = As<uint8_t>(hn::IfThenElse(
          top, Splat(above[x + i]), hn::TableLookupLanes(As<Color>(left), lane_above)));
      Samples filtered = As<uint8_t>(four[i]);
      if constexpr (kHasAverages)
        filtered = hn::Add(filtered, hn::And(averages, Average(left, up)));
      left = hn::Add(filtered, Paeth(hn::And(left, uses_left), hn::And(up, uses_up),
                                     hn::And(corner, uses_corner)));
      corner = up;
      four[i] = As<Color>(left);
    }
    Transpose(four);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) StoreBlocks(four[i], tag, band[i] + x, 4 * band.stride);
  }
}

// Each gives a pixel one lane, whatever its size in the file.
void Widen(Color* to, const uint8_t* from, Coord count, int step) {
  if (step == 3) return FromSamples(to, from, count, false);
  if (step == 1) std::copy_n(from, count, to);
  if (step == 4) std::memcpy(to, from, 4 * count);
}

void Narrow(uint8_t* to, const Color* from, Coord count, int step) {
  if (step == 3) return ToSamples(to, from, nullptr, count, false);
  if (step == 1) std::copy_n(from, count, to);
  if (step == 4) std::memcpy(to, from, 4 * count);
}

// Takes at most as many rows as there are lanes.
void UnfilterBand(Rows<uint8_t> rows, Size size, int step, Buffer<Color>& scratch) {
  constexpr Coord kRows = kLanes<Color>;
  const Coord width = size.width / step;
  const Coord steps = (width + size.height + 2) / 4 * 4;
  // An odd number of cache lines, so that the rows don't compete for the same ones.
  const Coord stride = (((width + kRows + 3) / 16 + 1) | 1) * 16;
  scratch.Reserve((kRows + 1) * stride);
  const Rows<Color> band{scratch.data() + stride, stride};
  std::array<Color, kRows> filters{};
  Widen(band[-1], rows[-1], width, step);
  for (Coord y = 0; y < size.height; ++y) {
    filters[y] = rows[y][-1];
    hn::StoreU(Splat(kClear), Tag<Color>(), band[y]);
    Widen(band[y] + y, rows[y], width, step);
  }
  (std::ranges::count(filters, kAverage) > 0
       ? UnfilterDiagonally<true>
       : UnfilterDiagonally<false>)(band, band[-1], steps, Load(filters.data()));
  for (Coord y = 0; y < size.height; ++y) Narrow(rows[y], band[y] + y, width, step);
}

void Unfilter(Rows<uint8_t> rows, Size size, int step, Buffer<Color>& scratch) {
  const auto is_serial = [&](Coord y) { return rows[y][-1] != kNone && rows[y][-1] != kUp; };
  for (Coord y = 0, count = 1; y < size.height; y += count) {
    count = is_serial(y) ? std::min(kLanes<Color>, size.height - y) : 1;
    while (count > 1 && !is_serial(y + count - 1)) --count;
    if (is_serial(y)) {
      UnfilterBand({rows[y], rows.stride}, {size.width, count}, step, scratch);
    } else if (rows[y][-1] == kUp) {
      const uint8_t* const above = rows[y - 1];
      uint8_t* const row = rows[y];
      Generate(row, size.width,
               [&](Coord x) HWY_ATTR { return hn::Add(Load(row + x), Load(above + x)); });
    }
  }
}
