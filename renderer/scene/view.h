#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "renderer/pixels/geometry.h"

namespace frameproof {

enum class Target : uint8_t { kColor, kOneBit };

struct Inputs;

struct Override {
  // From Variables::Find.
  size_t variable;
  std::string value;
};

// What varies between the frames of one scene.
struct View {
  uint32_t seed = 0;
  int64_t tick = 0;
  Point camera;
  Target target = Target::kColor;
  // The variables and extra text, from Scene::Bind. Borrowed.
  const Inputs* inputs = nullptr;
  // Values that override some of those variables. Borrowed.
  std::span<const Override> overrides;
};

// How far a layer moves for each pixel of the camera's move, in millionths.
struct Parallax {
  static constexpr Coord kOne = 1'000'000;

  Coord x = kOne;
  Coord y = kOne;

  Point Offset(Point camera) const {
    return {FloorDiv(camera.x * x, kOne), FloorDiv(camera.y * y, kOne)};
  }
};

}  // namespace frameproof
