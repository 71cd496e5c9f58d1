#pragma once

#include <cstdint>

#include "renderer/pixels/color.h"
#include "renderer/pixels/geometry.h"

namespace frameproof {

// The limit on a cell's sides, and on a glyph's height, in pixels.
inline constexpr Coord kMaxCellSide = 64;

// The character in the second cell of a wide glyph.
inline constexpr char32_t kContinuation = 0xFFFF;

// The colours' alpha is ignored.
struct Cell {
  char32_t character = ' ';
  Color fg = kBlack;
  Color bg = kWhite;
  // Its background isn't drawn.
  bool see_through = false;

  friend bool operator==(const Cell&, const Cell&) = default;
};

// A character as it is stored. Both cells of a wide glyph hold its character, each with a flag, so
// that a cell is drawn and compared without looking at its neighbours.
using CellKey = uint32_t;
inline constexpr CellKey kFirstHalf = 1U << 30;
inline constexpr CellKey kSecondHalf = 1U << 31;

constexpr char32_t CharacterOf(CellKey key) { return key & ~(kFirstHalf | kSecondHalf); }

}  // namespace frameproof
