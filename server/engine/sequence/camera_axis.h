#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/view.pb.h"
#include "server/checks/frame.h"

namespace frameproof {

// The cameras of a sequence: its list, its pan or its area. With none of them, it has one place.
class CameraAxis {
 public:
  static absl::StatusOr<CameraAxis> Read(const pb::Sequence& message, Origin origin);

  bool is_set() const { return step_ != 0 || !list_.empty() || area_.width > 0; }
  int64_t size() const { return size_; }
  // Requires is_set().
  Camera operator[](int64_t place) const;

  // Empty for a pan or an area.
  const std::vector<Camera>& list() const { return list_; }
  // In a pan or an area, the place of an earlier camera that is next to this one, or else -1.
  int64_t Beside(int64_t place) const;

 private:
  // The camera that is so many parts of a pixel from `from_`.
  Camera Offset(Point parts) const;

  int64_t size_ = 1;
  std::vector<Camera> list_;
  Coord subpixels_ = 1;
  Camera from_;
  Camera to_;
  // These count parts of a pixel.
  Size area_;
  Point way_;
  Coord step_ = 0;
};

// ReadCamera, but a scene's must be whole.
absl::StatusOr<Camera> ReadCameraOf(Origin origin, const pb::Point& message);

}  // namespace frameproof
