#pragma once

#include <array>
#include <cstdint>

#include "renderer/pixels/geometry.h"

namespace frameproof {

constexpr uint8_t ReverseBits(uint8_t byte) {
  unsigned bits = byte;
  bits = (bits & 0x0F) << 4 | bits >> 4;
  bits = (bits & 0x33) << 2 | (bits >> 2 & 0x33);
  return static_cast<uint8_t>((bits & 0x55) << 1 | (bits >> 1 & 0x55));
}

// Eight by eight bits that tile the screen from its origin. A set bit is white.
struct Pattern {
  // Pixel (x, y) is bit 8 * y + x.
  uint64_t bits = 0;

  // From row bytes as the Playdate writes them, with the leftmost pixel in the highest bit.
  static constexpr Pattern FromRows(const std::array<uint8_t, 8>& rows) {
    Pattern pattern;
    for (int y = 0; y < 8; ++y) pattern.bits |= uint64_t{ReverseBits(rows[y])} << (8 * y);
    return pattern;
  }

  constexpr uint8_t Row(Coord y) const { return static_cast<uint8_t>(bits >> (8 * (y & 7))); }
  // The row, repeated across a word.
  constexpr uint64_t Word(Coord y) const { return Row(y) * uint64_t{0x0101010101010101}; }
  constexpr bool At(Point at) const { return (Row(at.y) >> (at.x & 7) & 1) != 0; }

  friend constexpr bool operator==(Pattern, Pattern) = default;
  constexpr Pattern operator~() const { return {~bits}; }
  friend constexpr Pattern operator&(Pattern a, Pattern b) { return {a.bits & b.bits}; }
  friend constexpr Pattern operator|(Pattern a, Pattern b) { return {a.bits | b.bits}; }
};

inline constexpr Pattern kAllClear{0};
inline constexpr Pattern kAllSet{~uint64_t{0}};

// What painting does to a bit: it is cleared where `erase` is set, then flipped where `flip` is.
struct Brush {
  Pattern erase;
  Pattern flip;

  static constexpr Brush Of(Pattern pattern) { return {kAllSet, pattern}; }
  // The same, leaving alone the pixels outside `screen`.
  constexpr Brush Through(Pattern screen) const { return {erase & screen, flip & screen}; }

  friend constexpr bool operator==(Brush, Brush) = default;
};

inline constexpr Brush kSetBits = Brush::Of(kAllSet);
inline constexpr Brush kClearBits = Brush::Of(kAllClear);
inline constexpr Brush kFlipBits{kAllClear, kAllSet};

}  // namespace frameproof
