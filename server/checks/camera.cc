#include "server/checks/camera.h"

#include <cmath>

namespace frameproof {

std::optional<Camera> Camera::Near(double x, double y) {
  if (!(std::abs(x) <= limits::kCoordinate && std::abs(y) <= limits::kCoordinate))
    return std::nullopt;
  return Camera{std::llround(x * kPixel), std::llround(y * kPixel)};
}

std::string Decimal(Coord millionths) {
  const Coord size = std::abs(millionths);
  std::string digits = absl::StrCat(millionths < 0 ? "-" : "", size / Camera::kPixel, ".",
                                    absl::Dec(size % Camera::kPixel, absl::kZeroPad6));
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return digits;
}

std::string Spelled(Camera camera) {
  return absl::StrCat("(", Decimal(camera.x), ", ", Decimal(camera.y), ")");
}

absl::StatusOr<Camera> ReadCamera(const pb::Point& message) {
  RETURN_IF_ERROR(CheckRange("x", message.x(), -limits::kCoordinate, limits::kCoordinate));
  RETURN_IF_ERROR(CheckRange("y", message.y(), -limits::kCoordinate, limits::kCoordinate));
  for (const auto& [field, fraction] : {std::pair("fraction_x", message.fraction_x()),
                                        std::pair("fraction_y", message.fraction_y())}) {
    if (!(fraction >= 0 && fraction < 1)) return InvalidField(field, "it is not from 0 up to 1");
  }
  return CameraIn(message);
}

Camera CameraIn(const pb::Point& message) {
  return Camera::At({message.x(), message.y()}) +
         Camera::Near(message.fraction_x(), message.fraction_y()).value_or(Camera{});
}

void Write(Camera camera, pb::Point* out) {
  out->Clear();
  Write(camera.floor(), out);
  const Camera rest = camera - Camera::At(camera.floor());
  if (rest.x != 0) out->set_fraction_x(static_cast<double>(rest.x) / Camera::kPixel);
  if (rest.y != 0) out->set_fraction_y(static_cast<double>(rest.y) / Camera::kPixel);
}

}  // namespace frameproof
