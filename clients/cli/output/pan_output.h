#pragma once

#include <memory>

#include "frameproof/v1/requests.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Where a pan's frames go: nowhere, if both paths are empty.
struct PanDestination {
  // A folder, or a file whose extension gives its kind.
  std::string path;
  std::string contact_sheet;
  // Of the contact sheet. 0 makes it square.
  int32_t columns = 0;
  // Of each frame of an animation, in milliseconds.
  int32_t delay = 0;
};

// Writes a pan's frames.
class PanOutput {
 public:
  // `count` is 0 if it isn't known.
  static std::unique_ptr<PanOutput> For(const PanDestination& to, int64_t count);
  // Whether For needs the count.
  static bool NeedsCount(const PanDestination& to);
  virtual ~PanOutput() = default;

  virtual pb::Output::Format format() const = 0;
  // Takes every frame, in order.
  virtual absl::Status Add(const pb::Frame& frame) = 0;
  // Puts the frames so far in place if it can, for a program that feeds views and waits for them.
  virtual absl::Status Pause() { return absl::OkStatus(); }
  // Call it after the last frame. An earlier output is untouched until Pause or Finish.
  virtual absl::Status Finish() { return Pause(); }
};

}  // namespace frameproof
