// The kernels, written once for every instruction set. Highway includes this file once for each.

#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "renderer/pixels/kernels.h"

// With these, Highway's x86 targets are the psABI's levels, which the compiler can test for.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/pixels/kernels_vector.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace frameproof::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Tag = hn::ScalableTag<T>;
template <typename T>
using Vec = hn::Vec<Tag<T>>;
template <typename T>
using Mask = hn::Mask<Tag<T>>;
template <typename T>
constexpr Coord kLanes = hn::MaxLanes(Tag<T>());

template <typename T>
HWY_INLINE Vec<T> Load(const T* from) {
  return hn::LoadU(Tag<T>(), from);
}

template <typename T>
HWY_INLINE Vec<T> Splat(T value) {
  return hn::Set(Tag<T>(), value);
}

template <typename To, typename V>
HWY_INLINE Vec<To> As(V vector) {
  return hn::BitCast(Tag<To>(), vector);
}

template <typename T>
HWY_INLINE Mask<T> First(Coord count) {
  return hn::FirstN(Tag<T>(), static_cast<size_t>(std::min(count, kLanes<T>)));
}

template <typename T>
HWY_INLINE void StoreWhere(Mask<T> mask, Vec<T> value, T* to) {
#if HWY_TARGET <= HWY_AVX3
  hn::BlendedStore(value, mask, Tag<T>(), to);
#else
  // Far faster than these targets' masked stores, and safe because of Buffer's slack.
  hn::StoreU(hn::IfThenElse(mask, value, Load(to)), Tag<T>(), to);
#endif
}

template <typename T>
HWY_INLINE Mask<T> MaskOf(uint64_t bits) {
  return hn::LoadMaskBits(Tag<T>(), reinterpret_cast<const uint8_t*>(&bits));
}

template <typename T>
HWY_INLINE uint64_t BitsOf(Mask<T> mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(Tag<T>(), mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

HWY_INLINE uint64_t LowBits(Coord count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

// Sets to[x...] to make(x), a vector at a time.
template <typename T, typename Make>
HWY_INLINE void Generate(T* to, Coord count, Make make) {
  Coord x = 0;
  for (; x + kLanes<T> <= count; x += kLanes<T>) hn::StoreU(make(x), Tag<T>(), to + x);
  if (x < count) StoreWhere<T>(First<T>(count - x), make(x), to + x);
}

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
  return As<Color>(
      hn::TableLookupBytes(As<uint8_t>(colors), hn::LoadDup128(Tag<uint8_t>(), kSwap)));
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

// Each pixel depends on the one before, so only its channels can be done at once.
template <int kStep>
void UnfilterPixels(uint8_t* row, const uint8_t* above, Coord count, int filter) {
  const hn::FixedTag<uint8_t, 4> bytes;
  const hn::FixedTag<int16_t, 4> wide;
  const auto run = [&](auto predict) HWY_ATTR {
    auto left = hn::Zero(wide);
    auto corner = left;
    // Loaded before the store that overlaps it, which would otherwise stall the load.
    auto filtered = hn::LoadU(bytes, row);
    for (Coord x = 0; x < count; x += kStep) {
      const auto up = hn::PromoteTo(wide, hn::LoadU(bytes, above + x));
      left = hn::And(hn::Add(hn::PromoteTo(wide, filtered), predict(left, up, corner)),
                     hn::Set(wide, 255));
      corner = up;
      filtered = hn::LoadU(bytes, row + x + kStep);
      std::array<uint8_t, 4> pixel;
      hn::StoreU(hn::DemoteTo(bytes, left), bytes, pixel.data());
      std::memcpy(row + x, pixel.data(), kStep);
    }
  };
  using V = hn::Vec<decltype(wide)>;
  if (filter == 1) return run([](V left, V, V) HWY_ATTR { return left; });
  if (filter == 3)
    return run([](V left, V up, V) HWY_ATTR { return hn::ShiftRight<1>(hn::Add(left, up)); });
  run([](V left, V up, V corner) HWY_ATTR {
    const V to_left = hn::Abs(hn::Sub(up, corner));
    const V to_up = hn::Abs(hn::Sub(left, corner));
    const V to_corner = hn::Abs(hn::Add(hn::Sub(up, corner), hn::Sub(left, corner)));
    return hn::IfThenElse(hn::Gt(to_left, hn::Min(to_up, to_corner)),
                          hn::IfThenElse(hn::Gt(to_up, to_corner), corner, up), left);
  });
}

void Unfilter(uint8_t* row, const uint8_t* above, Coord count, int step, int filter) {
  if (filter == 2) {
    return Generate(row, count,
                    [&](Coord x) HWY_ATTR { return hn::Add(Load(row + x), Load(above + x)); });
  }
  if (step == 3) return UnfilterPixels<3>(row, above, count, filter);
  if (step == 4) return UnfilterPixels<4>(row, above, count, filter);
  PlainKernels().unfilter(row, above, count, step, filter);
}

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

void FillBits(BitColumns to, const Rect& rect, Brush brush) {
  constexpr Coord kStep = kLanes<uint64_t>;
  const Rect area = rect;
  for (Coord left = area.x & ~Coord{63}; left < area.right(); left += 64) {
    uint64_t* words = to.first + (left >> 6) * to.pitch + area.y;
    const Vec<uint64_t> columns = ColumnsFrom(left, area);
    // Rows eight apart share their row of the pattern.
    for (Coord first = 0; first < 8; first += kStep) {
      const Vec<uint64_t> erase = hn::And(columns, PatternWords(brush.erase, area.y + first));
      const Vec<uint64_t> flip = hn::And(columns, PatternWords(brush.flip, area.y + first));
      const auto painted = [&](Coord y) HWY_ATTR {
        return hn::Xor(hn::AndNot(erase, Load(words + y)), flip);
      };
      Coord y = first;
      for (; y + kStep <= area.height; y += 8) hn::StoreU(painted(y), Tag<uint64_t>(), words + y);
      if (y < area.height)
        StoreWhere<uint64_t>(First<uint64_t>(area.height - y), painted(y), words + y);
    }
  }
}

void PaintBits(uint64_t* to, const BitColumn& column, Coord top, Coord rows, Brush brush) {
  const BitColumn mask = column;
  Generate(to, rows, [&](Coord y) HWY_ATTR {
    const Vec<uint64_t> high =
        hn::ShiftLeftSame(hn::ShiftLeft<1>(Load(mask.high + y)), 63 - mask.shift);
    const Vec<uint64_t> cover =
        hn::And(Splat(mask.keep), hn::Or(hn::ShiftRightSame(Load(mask.low + y), mask.shift), high));
    const Vec<uint64_t> erased =
        hn::AndNot(hn::And(cover, PatternWords(brush.erase, top + y)), Load(to + y));
    return hn::Xor(erased, hn::And(cover, PatternWords(brush.flip, top + y)));
  });
}

void StampBits(BitColumns to, std::span<const BitStamp> stamps, Point offset) {
  for (const BitStamp stamp : stamps) {
    const Point at = offset + Point{stamp.x, stamp.y};
    const int shift = static_cast<int>(at.x & 63);
    uint64_t* words = to.first + (at.x >> 6) * to.pitch + at.y;
    Generate(words, stamp.height, [&](Coord y) HWY_ATTR {
      return hn::Or(Load(words + y), hn::ShiftLeftSame(Load(stamp.rows + y), shift));
    });
    if (shift + stamp.width <= 64) continue;
    words += to.pitch;
    Generate(words, stamp.height, [&](Coord y) HWY_ATTR {
      return hn::Or(Load(words + y), hn::ShiftRightSame(Load(stamp.rows + y), 64 - shift));
    });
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
  for (Coord y = 0; y < rows; y += kLanes<uint64_t>) {
    const Vec<uint64_t> bits = hn::IfThenElseZero(
        First<uint64_t>(rows - y), hn::And(Splat(keep), hn::And(Load(a + y), Load(b + y))));
    sums = hn::Add(sums, hn::SumsOf8(hn::PopulationCount(As<uint8_t>(bits))));
  }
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

template <typename Pixel>
constexpr PixelKernels<Pixel> kPixelKernels = {Fill<Pixel>,      FillMasked<Pixel>, Copy<Pixel>,
                                               CopyKeyed<Pixel>, Mirror<Pixel>,     Differ<Pixel>};

constexpr absl::string_view kName = HWY_TARGET == HWY_AVX3   ? "avx512"
                                    : HWY_TARGET == HWY_AVX2 ? "avx2"
                                    : HWY_TARGET == HWY_SSE4 ? "sse4"
                                                             : "neon";

constexpr Kernels kKernels = {kName,
                              kPixelKernels<Index>,
                              kPixelKernels<Color>,
                              Blend,
                              Tint,
                              LookUp,
                              Largest,
                              PackNibbles,
                              UnpackNibbles,
                              ReverseEachByte,
                              FromSamples,
                              ToSamples,
                              Unfilter,
                              FillBits,
                              PaintBits,
                              StampBits,
                              PaintGlyphs,
                              CountBits,
                              PaintIndices};

}  // namespace
}  // namespace frameproof::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace frameproof {
namespace {

// Highway's own dispatch lives in its shared library, which takes 3 ms to load.
std::vector<const Kernels*> DetectKernels() {
  std::vector<const Kernels*> found;
#if HWY_ARCH_X86
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v4")) found.push_back(&N_AVX3::kKernels);
  if (__builtin_cpu_supports("x86-64-v3")) found.push_back(&N_AVX2::kKernels);
  if (__builtin_cpu_supports("x86-64-v2")) found.push_back(&N_SSE4::kKernels);
#elif HWY_STATIC_TARGET == HWY_NEON
  found.push_back(&N_NEON::kKernels);
#endif
  found.push_back(&PlainKernels());
  return found;
}

const Kernels* ChooseKernels() {
  const char* wanted = std::getenv("FRAMEPROOF_KERNELS");
  for (const Kernels* kernels : SupportedKernels()) {
    if (wanted != nullptr && kernels->name == wanted) return kernels;
  }
  return SupportedKernels().front();
}

}  // namespace

const Kernels* internal::active_kernels = ChooseKernels();

std::span<const Kernels* const> SupportedKernels() {
  static const std::vector<const Kernels*> kSupported = DetectKernels();
  return kSupported;
}

void UseKernels(const Kernels& kernels) { internal::active_kernels = &kernels; }

}  // namespace frameproof
#endif
