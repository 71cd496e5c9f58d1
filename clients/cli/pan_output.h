#pragma once

#include <memory>

#include "clients/cli/commands.h"
#include "frameproof/v1/requests.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Where a pan's frames go.
class PanOutput {
 public:
  // `count` is 0 if it isn't known.
  static std::unique_ptr<PanOutput> For(const PanFlags& flags, int64_t count);
  // Whether For needs the count.
  static bool NeedsCount(const PanFlags& flags);
  virtual ~PanOutput() = default;

  virtual pb::Output::Format format() const = 0;
  // Takes every frame, in order.
  virtual absl::Status Add(const pb::Frame& frame) = 0;
  // Between frames from standard input, whose reader waits for them.
  virtual absl::Status Pause() { return absl::OkStatus(); }
  // After the last. Until one of these two, an earlier output is untouched.
  virtual absl::Status Finish() { return Pause(); }
};

}  // namespace frameproof
