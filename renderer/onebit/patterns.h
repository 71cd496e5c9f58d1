#pragma once

#include <array>
#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/pixels/brush.h"

namespace frameproof::patterns {

constexpr Pattern Repeating(uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
  return Pattern::FromRows({a, b, c, d, a, b, c, d});
}

inline constexpr Pattern kBlack = kAllClear;
inline constexpr Pattern kWhite = kAllSet;
inline constexpr Pattern kDither25 = Repeating(0x55, 0xFF, 0x55, 0xFF);
inline constexpr Pattern kDither50 = Repeating(0x55, 0xAA, 0x55, 0xAA);
inline constexpr Pattern kDither75 = Repeating(0x00, 0xAA, 0x00, 0xAA);
inline constexpr Pattern kDiagonalUp = Repeating(0x77, 0xEE, 0xDD, 0xBB);
inline constexpr Pattern kDiagonalDown = Repeating(0x77, 0xBB, 0xDD, 0xEE);
inline constexpr Pattern kHLines = Repeating(0x00, 0xFF, 0xFF, 0xFF);
inline constexpr Pattern kVLines = Repeating(0x77, 0x77, 0x77, 0x77);
inline constexpr Pattern kChecker2 = Repeating(0x33, 0x33, 0xCC, 0xCC);
inline constexpr Pattern kDots = Repeating(0x77, 0xFF, 0xDD, 0xFF);

// Reads a base pattern's name, or Inverted(P).
absl::StatusOr<Pattern> Parse(absl::string_view name);

// The ordered dither of a light from 0 to 255.
Pattern Dithered(uint32_t light);

// The pixels that an opacity or a brightness from 0 to 255 lets through.
Pattern Passing(uint32_t level);

// Whether moving one pattern, with wrapping, can give the other.
bool EqualUnderShift(Pattern a, Pattern b);

}  // namespace frameproof::patterns
