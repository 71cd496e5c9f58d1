#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/view.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// A script's frames, each worked out from its number.
class CameraScript {
 public:
  // Errors start with the name of the field at fault.
  static absl::StatusOr<CameraScript> Read(const pb::CameraScript& message, const pb::View& base);

  int64_t size() const { return legs_.back().end; }
  Point CameraAt(int64_t frame) const;
  int64_t TickAt(int64_t frame) const;
  std::span<const std::string> counter_names() const { return counter_names_; }
  int64_t CounterAt(int64_t frame, size_t counter) const;
  // Whether two frames have the same tick and variables.
  bool IsSameMoment(int64_t a, int64_t b) const;
  // The nearest frame whose camera, or tick, differs: an earlier one if there is any.
  std::optional<int64_t> NearestOtherCamera(int64_t frame) const;
  std::optional<int64_t> NearestOtherTick(int64_t frame) const;

  // The base view, once for each set of variables; which a frame has; and where it came from.
  std::vector<pb::View> TakeViews() { return std::move(views_); }
  size_t ViewAt(int64_t frame) const { return LegAt(frame).view; }
  std::string PathOfView(size_t view) const;

 private:
  // The start, or one step. Its frames are `first` up to `end`, and it moves for `moving` of them.
  struct Leg {
    int64_t first = 0;
    int64_t moving = 1;
    int64_t end = 1;
    pb::CameraScript::Ease ease = pb::CameraScript::LINEAR;
    Point camera;
    std::vector<int64_t> counters;
    int64_t first_tick = 0;
    int64_t ticks_per_frame = 0;
    size_t view = 0;
  };

  // Where a value, such as the camera, stays the same from frame to frame.
  struct Runs {
    // For each leg, the first frame of the run that its last frame is in.
    std::vector<int64_t> starts;
    // The first frame that differs from frame 0.
    std::optional<int64_t> first_change;
  };

  absl::Status Apply(const pb::CameraScript::Step& step, Leg& leg);
  absl::Status AddStep(const pb::CameraScript::Step& step, int64_t ticks_per_frame);
  const Leg& LegAt(int64_t frame) const;
  // Eases from the end of the leg before to value_of(leg).
  template <typename ValueOf>
  int64_t Between(int64_t frame, ValueOf value_of) const;
  template <typename ValueAt>
  Runs FindRuns(ValueAt value_at) const;
  template <typename ValueAt>
  int64_t RunStart(const Runs& runs, int64_t frame, ValueAt value_at) const;

  std::vector<Leg> legs_;
  Runs camera_runs_;
  Runs tick_runs_;
  std::vector<std::string> counter_names_;
  std::vector<pb::View> views_;
  int64_t bytes_ = 0;
};

}  // namespace frameproof
