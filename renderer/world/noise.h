#pragma once

#include <cstdint>

#include "renderer/pixels/geometry.h"

// The world's only source of chance. Users' goldens depend on every bit of it.
namespace frameproof {

// Well-mixed bits for a seed and up to three numbers.
constexpr uint32_t Hash(uint64_t seed, int64_t a, int64_t b = 0, int64_t c = 0) {
  uint64_t bits = seed * 0x9E3779B97F4A7C15 + static_cast<uint64_t>(a) * 0xD1B54A32D192ED03 +
                  static_cast<uint64_t>(b) * 0xAEF17502108EF2D9 +
                  static_cast<uint64_t>(c) * 0xF1357AEA2E62A9C5 + 0x2545F4914F6CDD1D;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return static_cast<uint32_t>(bits >> 32);
}

// An S-curve from 0 to 256, as `part` goes from 0 to `whole`.
constexpr Coord Ease(Coord part, Coord whole) {
  return 256 * part * part * (3 * whole - 2 * part) / (whole * whole * whole);
}

// Mixes four corners' values by weights from 0 to 256.
constexpr Coord Bilinear(Coord top_left, Coord top_right, Coord bottom_left, Coord bottom_right,
                         Coord right, Coord down) {
  return ((top_left * (256 - right) + top_right * right) * (256 - down) +
          (bottom_left * (256 - right) + bottom_right * right) * down) >>
         16;
}

// Smooth hills from 0 to 1023, about `kSpan` apart. Requires coordinates that aren't negative.
template <Coord kSpan>
constexpr Coord Hills(uint64_t seed, Point at) {
  const auto corner = [&](Coord dx, Coord dy) {
    return Hash(seed, at.x / kSpan + dx, at.y / kSpan + dy, kSpan) & 1023;
  };
  return Bilinear(corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1), Ease(at.x % kSpan, kSpan),
                  Ease(at.y % kSpan, kSpan));
}

}  // namespace frameproof
