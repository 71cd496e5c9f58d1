#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "renderer/pixels/color.h"

namespace frameproof {

using Index = uint8_t;

// Replaces each index below `size` by its entry, and every other index by kSkip.
struct IndexTable {
  std::array<Index, 256> entries{};
  int size = 0;
};

// In a sprite's indices, a pixel that isn't drawn.
inline constexpr Index kSkip = 255;

// Up to 256 colours, all different, so that within one palette equal indices mean equal pixels.
class Palette {
 public:
  static constexpr int kCapacity = 256;

  int size() const { return size_; }
  std::span<const Color> colors() const { return {colors_.data(), static_cast<size_t>(size_)}; }
  Color operator[](int index) const { return colors_[index]; }

  std::optional<Index> Find(Color color) const {
    const auto found = std::ranges::find(colors(), color);
    if (found == colors().end()) return std::nullopt;
    return static_cast<Index>(found - colors().begin());
  }

  // The colour's index, new if need be; or nothing if the palette has `capacity` other colours.
  std::optional<Index> Add(Color color, int capacity = kCapacity) {
    if (const std::optional<Index> known = Find(color)) return known;
    if (size_ >= capacity) return std::nullopt;
    colors_[size_] = color;
    return static_cast<Index>(size_++);
  }

  bool operator==(const Palette& other) const {
    return std::ranges::equal(colors(), other.colors());
  }

 private:
  std::array<Color, kCapacity> colors_{};
  int size_ = 0;
};

}  // namespace frameproof
