// Loads, stores, masks and loops that the kernels share.
// Part of kernels_vector.cc, which includes it once for each instruction set.

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Tag = hn::ScalableTag<T>;
template <typename T>
using Vec = hn::Vec<Tag<T>>;
template <typename T>
using Mask = hn::Mask<Tag<T>>;
template <typename T>
constexpr Coord kLanes = hn::MaxLanes(Tag<T>());

// An argument that gets a generic lambda compiled for its value.
template <Coord kValue>
constexpr std::integral_constant<Coord, kValue> kConstant;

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
HWY_INLINE void StoreUnless(Mask<T> mask, Vec<T> value, T* to) {
#if HWY_TARGET <= HWY_AVX3
  StoreWhere<T>(hn::Not(mask), value, to);
#else
  hn::StoreU(hn::IfThenElse(mask, Load(to), value), Tag<T>(), to);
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

// The same, unrolled, for a whole number of vectors.
template <Coord kCount, typename T, typename Make>
HWY_INLINE void GenerateExactly(T* to, Make make) {
  static_assert(kCount % kLanes<T> == 0);
#pragma GCC unroll 8
  for (Coord x = 0; x < kCount; x += kLanes<T>) hn::StoreU(make(x), Tag<T>(), to + x);
}

// Calls whole(x, y) for each vector of an area, and part(x, y, the lanes inside) at the rows' ends.
// It goes down columns of two vectors, one, and less than one, so that a small sprite's rows have
// no branch on the width.
template <typename T, typename Whole, typename Part>
HWY_INLINE void ForEachVector(Size size, Whole whole, Part part) {
  constexpr Coord kPair = 2 * kLanes<T>;
  const auto pair = [&](Coord x, Coord y) HWY_ATTR {
    whole(x, y);
    whole(x + kLanes<T>, y);
  };
  Coord done = size.width & -kPair;
  if (done == kPair) {
    for (Coord y = 0; y < size.height; ++y) pair(0, y);
  } else if (done > 0) {
    for (Coord y = 0; y < size.height; ++y) {
      for (Coord x = 0; x < done; x += kPair) pair(x, y);
    }
  }
  if (done + kLanes<T> <= size.width) {
    for (Coord y = 0; y < size.height; ++y) whole(done, y);
    done += kLanes<T>;
  }
  if (done == size.width) return;
  const Mask<T> inside = First<T>(size.width - done);
  for (Coord y = 0; y < size.height; ++y) part(done, y, inside);
}

// Sets to[y][x...] to make(x, y).
template <typename T, typename Make>
HWY_INLINE void Generate(Rows<T> to, Size size, Make make) {
  ForEachVector<T>(
      size, [&](Coord x, Coord y) HWY_ATTR { hn::StoreU(make(x, y), Tag<T>(), to[y] + x); },
      [&](Coord x, Coord y, Mask<T> inside)
          HWY_ATTR { StoreWhere<T>(inside, make(x, y), to[y] + x); });
}

// Calls visit(Vec<T>) with every element, and with `filler` in the lanes past a row's end.
template <typename T, typename Visit>
HWY_INLINE void Scan(Rows<const T> from, Size size, T filler, Visit visit) {
  const Coord whole = size.width & -kLanes<T>;
  const Mask<T> inside = First<T>(size.width - whole);
  for (Coord y = 0; y < size.height; ++y) {
#pragma GCC unroll 4
    for (Coord x = 0; x < whole; x += kLanes<T>) visit(Load(from[y] + x));
    if (whole < size.width) visit(hn::IfThenElse(inside, Load(from[y] + whole), Splat(filler)));
  }
}

// Rearranges the bytes of each block of sixteen. An index of 128 gives 0.
template <typename V>
HWY_INLINE V Shuffled(V vector, const uint8_t (&order)[16]) {
  return As<hn::TFromV<V>>(
      hn::TableLookupBytesOr0(As<uint8_t>(vector), hn::LoadDup128(Tag<uint8_t>(), order)));
}
