#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Where a frame is seen from, in millionths of a pixel. Our renderer's cameras are whole pixels,
// but those of other engines needn't be.
struct Camera {
  static constexpr Coord kPixel = 1'000'000;

  static constexpr Camera At(Point pixel) { return {pixel.x * kPixel, pixel.y * kPixel}; }
  // To the nearest millionth. Unset if it is past the limit on coordinates.
  static std::optional<Camera> Near(double x, double y);

  Coord x = 0;
  Coord y = 0;

  Point floor() const { return {FloorDiv(x, kPixel), FloorDiv(y, kPixel)}; }
  bool is_whole() const { return x % kPixel == 0 && y % kPixel == 0; }

  friend constexpr auto operator<=>(Camera, Camera) = default;
  friend constexpr Camera operator+(Camera a, Camera b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Camera operator-(Camera a, Camera b) { return {a.x - b.x, a.y - b.y}; }
};

// One of a camera's coordinates, in pixels, with no needless digits: "8" or "-0.125".
std::string Decimal(Coord millionths);
// "(8, -0.125)".
std::string Spelled(Camera camera);

absl::StatusOr<Camera> ReadCamera(const pb::Point& message);
// The same, for a message that is known to be in range.
Camera CameraIn(const pb::Point& message);
void Write(Camera camera, pb::Point* out);

}  // namespace frameproof
