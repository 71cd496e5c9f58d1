#pragma once

#include <vector>

#include "renderer/onebit/pattern_map.h"
#include "renderer/pixels/color.h"

namespace frameproof::valley {

inline constexpr Color kInk = 0xFF181A29;
inline constexpr Color kCream = 0xFFF5EBD7;
inline constexpr Color kSky = 0xFF6DBEC7;
inline constexpr Color kSun = 0xFFF0BE35;
inline constexpr Color kPond = 0xFF3D7799;
inline constexpr Color kSoil = 0xFF75563B;
inline constexpr Color kRidge = 0xFF5A6470;
inline constexpr Color kSnow = 0xFFFCFDF7;
inline constexpr Color kMist = 0xFFABDCD5;
inline constexpr Color kHaze = 0xFF8E9FB3;
inline constexpr Color kMeadow = 0xFF9CC75E;
inline constexpr Color kGrass = 0xFF78AE50;
inline constexpr Color kLeaf = 0xFF3F7F4C;
inline constexpr Color kPine = 0xFF234F45;
inline constexpr Color kClay = 0xFFB58F5E;
inline constexpr Color kBerry = 0xFFD9603B;

// The sixteen colours, by the names that scenes use.
std::vector<NamedColor> NamedColors();

// How they look in one bit. Text in cream is black with a white edge.
PatternMapDef Patterns();

}  // namespace frameproof::valley
