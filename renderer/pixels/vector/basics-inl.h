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
