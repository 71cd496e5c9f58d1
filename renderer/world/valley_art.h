#pragma once

#include <array>

#include "renderer/pixels/sprite.h"

namespace frameproof {

// Every tile and sprite of the valley, as regions of one sheet.
struct ValleyArt {
  // A cell on screen.
  static constexpr Size kCell{32, 20};

  ValleyArt();

  Sheet sheet;

  std::array<Rect, 8> grass;
  // Patches that lie between four cells' centres, by which of those cells have the material: bit 0
  // is the top left, then the top right, bottom left and bottom right.
  std::array<Rect, 16> soil;
  std::array<Rect, 16> water;
  std::array<Rect, 3> ripples;
  Rect glint;
  Rect lily;

  std::array<Rect, 2> rocks;
  Rect pine;
  Rect shrub;
  std::array<Rect, 2> sheep;
  std::array<Rect, 2> fox;

  Rect horizon_glow;
  Rect sun;
  std::array<Rect, 2> clouds;
  std::array<Rect, 3> mountains;
  Rect far_forest;
};

}  // namespace frameproof
