#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace frameproof {

// 0xAARRGGBB, with straight alpha. A stored colour with alpha 0 is always kClear, so that equal
// pixels have equal values.
using Color = uint32_t;

inline constexpr Color kClear = 0;
inline constexpr Color kBlack = 0xFF000000;
inline constexpr Color kWhite = 0xFFFFFFFF;

constexpr uint32_t Alpha(Color color) { return color >> 24; }
constexpr uint32_t Red(Color color) { return color >> 16 & 0xFF; }
constexpr uint32_t Green(Color color) { return color >> 8 & 0xFF; }
constexpr uint32_t Blue(Color color) { return color & 0xFF; }
constexpr bool IsOpaque(Color color) { return Alpha(color) == 255; }
constexpr bool IsTranslucent(Color color) { return color != kClear && !IsOpaque(color); }

constexpr Color Rgba(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha = 255) {
  return alpha == 0 ? kClear : alpha << 24 | red << 16 | green << 8 | blue;
}

// 256 times the brightness of a colour, from 0 to 255 * 256.
constexpr uint32_t WeightedLight(Color color) {
  return 77 * Red(color) + 150 * Green(color) + 29 * Blue(color);
}
constexpr uint32_t Luminance(Color color) { return WeightedLight(color) >> 8; }

// Multiplies every channel, alpha included, rounding to nearest. White changes nothing.
constexpr Color Tinted(Color color, Color tint) {
  const auto scale = [](uint32_t a, uint32_t b) { return (a * b + 127) / 255; };
  return Rgba(scale(Red(color), Red(tint)), scale(Green(color), Green(tint)),
              scale(Blue(color), Blue(tint)), scale(Alpha(color), Alpha(tint)));
}

// Porter and Duff's "over", with each channel rounded to nearest once.
constexpr Color Over(Color top, Color bottom) {
  const uint32_t top_weight = Alpha(top) * 255;
  const uint32_t bottom_weight = Alpha(bottom) * (255 - Alpha(top));
  const uint32_t total = top_weight + bottom_weight;
  if (total == 0) return kClear;
  const auto mix = [&](uint32_t a, uint32_t b) {
    return (a * top_weight + b * bottom_weight + total / 2) / total;
  };
  return Rgba(mix(Red(top), Red(bottom)), mix(Green(top), Green(bottom)),
              mix(Blue(top), Blue(bottom)), (total + 127) / 255);
}

// Reads RRGGBB or RRGGBBAA, without a "#".
std::optional<Color> ParseHexColor(absl::string_view digits);

// RRGGBB, or RRGGBBAA unless the colour is opaque.
std::string HexColor(Color color);

}  // namespace frameproof
