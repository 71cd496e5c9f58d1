#include "server/engine/sequence/camera_axis.h"

#include <cstdlib>

#include "absl/numeric/int128.h"

namespace frameproof {
namespace {

constexpr Coord kMostSubpixels = 64;
constexpr char kWholeOnly[] =
    "our renderer has only whole cameras; those between pixels are for a `game` or a `capture`";

// value * times / over, rounded to nearest, with halves away from zero.
Coord Scaled(Coord value, Coord times, Coord over) {
  const auto size =
      static_cast<Coord>((2 * absl::int128(std::abs(value)) * times + over) / (2 * over));
  return value < 0 ? -size : size;
}

Coord Length(Point way) { return std::max(std::abs(way.x), std::abs(way.y)); }

}  // namespace

absl::StatusOr<Camera> ReadCameraOf(Origin origin, const pb::Point& message) {
  ASSIGN_OR_RETURN(const Camera camera, ReadCamera(message));
  if (origin != Origin::kScene || camera.is_whole()) return camera;
  return InvalidField(message.fraction_x() != 0 ? "x" : "y", kWholeOnly);
}

absl::StatusOr<CameraAxis> CameraAxis::Read(const pb::Sequence& message, Origin origin) {
  if (!message.cameras().empty() + message.has_pan() + message.has_camera_area() > 1) {
    return InvalidField("pan", "give only one of `cameras`, `pan` and `camera_area`");
  }
  RETURN_IF_ERROR(CheckRange("subpixels", message.subpixels(), 0, kMostSubpixels));
  CameraAxis axis;
  const Coord parts = axis.subpixels_ = std::max(message.subpixels(), 1);
  if (parts > 1 && origin == Origin::kScene) return InvalidField("subpixels", kWholeOnly);
  if (parts > 1 && !message.has_pan() && !message.has_camera_area()) {
    return InvalidField("subpixels", "it divides a `pan` or a `camera_area`, and there is neither");
  }
  for (int i = 0; i < message.cameras_size(); ++i) {
    ASSIGN_OR_RETURN(axis.list_.emplace_back(),
                     In(Item("cameras", i), ReadCameraOf(origin, message.cameras(i))));
    axis.size_ = i + 1;
  }
  if (message.has_pan()) {
    ASSIGN_OR_RETURN(axis.from_, In("pan.from", ReadCameraOf(origin, message.pan().from())));
    ASSIGN_OR_RETURN(axis.to_, In("pan.to", ReadCameraOf(origin, message.pan().to())));
    const Camera way = axis.to_ - axis.from_;
    axis.way_ = {Scaled(way.x, parts, Camera::kPixel), Scaled(way.y, parts, Camera::kPixel)};
    axis.step_ = std::max(message.pan().step(), 1U);
    axis.size_ = std::max<Coord>(CeilDiv(Length(axis.way_), axis.step_), way != Camera{}) + 1;
  }
  if (message.has_camera_area()) {
    ASSIGN_OR_RETURN(const Rect area, In("camera_area", ReadRect(message.camera_area())));
    if (area.empty()) return InvalidField("camera_area", "it needs a width and a height");
    if (std::max(area.right(), area.bottom()) - 1 > limits::kCoordinate) {
      return InvalidField("camera_area", "it reaches past the limit of ", limits::kCoordinate);
    }
    axis.from_ = Camera::At(area.origin());
    axis.area_ = area.Scaled(parts).size();
    // Any count past the limit on frames is refused, so it needn't be exact.
    axis.size_ = std::min(area.size().area(), limits::kFrames + 1) * parts * parts;
  }
  return axis;
}

Camera CameraAxis::Offset(Point parts) const {
  if (subpixels_ == 1) return from_ + Camera::At(parts);
  const auto millionths = [&](Coord count) {
    return FloorDiv(2 * count * Camera::kPixel + subpixels_, 2 * subpixels_);
  };
  return from_ + Camera{millionths(parts.x), millionths(parts.y)};
}

Camera CameraAxis::operator[](int64_t place) const {
  if (!list_.empty()) return list_[place];
  if (step_ == 0) return Offset({place % area_.width, place / area_.width});
  if (place == size_ - 1) return to_;
  if (place == 0) return from_;
  // The same pixels as a line has.
  const Coord length = Length(way_);
  return Offset({Scaled(way_.x, place * step_, length), Scaled(way_.y, place * step_, length)});
}

int64_t CameraAxis::Beside(int64_t place) const {
  // An area's row starts just below the start of the row above, not beside that row's end.
  const bool starts_row = area_.width > 0 && place % area_.width == 0;
  return std::max<int64_t>(place - (starts_row ? area_.width : 1), -1);
}

}  // namespace frameproof
