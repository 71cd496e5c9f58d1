#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/requests.pb.h"
#include "server/checks/frame.h"
#include "server/engine/camera_script.h"

namespace frameproof {

// The views of a job, in order. It works each out from its index, so a million take no room.
//
// A script may move the camera and the tick at once, so claims compare its frames with ones that
// it doesn't show: index + size() has the previous frame's camera, and index + 2 * size() has the
// previous frame's tick and variables.
class Sequence final : public FrameOrder {
 public:
  // From the job's `frames` or its `capture`. Errors start with the path of the field at fault.
  static absl::StatusOr<Sequence> Of(const pb::Job& job);

  int64_t size() const {
    return std::ssize(targets_) * seeds_.size() * moment_count() * cameras_.size();
  }

  // Without its inputs.
  View At(int64_t index) const;
  // Its seed, tick, camera and target.
  void Describe(int64_t index, pb::View& out) const;
  // Names its golden. Growing the sequence renames no frame.
  std::string Name(int64_t index) const;

  // The listed views, each merged over the base one; or the base one alone.
  const std::vector<pb::View>& listed() const { return listed_; }
  size_t ListedIndex(int64_t index) const;
  // Of the job's field that a listed view comes from.
  std::string PathOfListed(size_t listed) const;
  // A script's counters, and their values.
  std::span<const std::string> counter_names() const;
  int64_t CounterAt(int64_t index, size_t counter) const;
  // The first frame of each listed view that is in no pair across cameras or ticks, as asked.
  std::vector<int64_t> Unpaired(bool across_cameras, bool across_ticks) const;
  // How many times a pass over the sequence comes to another seed.
  int64_t SeedChanges() const;

  std::optional<int64_t> EarlierCamera(int64_t index) const override;
  std::optional<int64_t> EarlierTick(int64_t index) const override;
  std::optional<int64_t> Previous(int64_t index) const override;
  Point CameraOf(int64_t index) const override;

 private:
  // A list, or a range. With neither, it has one place and leaves the view's own value.
  struct Numbers {
    std::vector<int64_t> list;
    int64_t first = 0;
    int64_t step = 0;
    int64_t count = 1;

    bool is_set() const { return step != 0 || !list.empty(); }
    int64_t size() const { return list.empty() ? count : std::ssize(list); }
    int64_t operator[](int64_t i) const { return list.empty() ? first + i * step : list[i]; }
  };

  // A list, an area, or a pan from `from` to `to`; or, like Numbers, none.
  struct Cameras {
    std::vector<Point> list;
    Rect area;
    Point from;
    Point to;
    Coord step = 0;

    bool is_set() const { return step != 0 || !list.empty() || !area.empty(); }
    Coord length() const;
    int64_t size() const;
    Point operator[](int64_t i) const;
  };

  template <typename List>
  static absl::StatusOr<Numbers> ReadNumbers(absl::string_view name, const List& list,
                                             const pb::Range* range, int64_t most);
  static absl::StatusOr<Cameras> ReadCameras(const pb::Sequence& message);
  static absl::StatusOr<Sequence> Of(const pb::Sequence& message);
  absl::Status ReadListed(const pb::Sequence& message);
  void LinkListed();

  int64_t moment_count() const {
    return script_ ? script_->size() : ticks_.is_set() ? ticks_.size() : std::ssize(listed_);
  }
  int64_t MomentOf(int64_t index) const {
    return index / cameras_.size() % moment_count() - (script_ && index >= 2 * size());
  }
  std::optional<int64_t> AtMoment(int64_t index, int64_t moment) const;

  std::vector<pb::Target> targets_;
  Numbers seeds_;
  Numbers ticks_;
  std::vector<pb::View> listed_;
  Cameras cameras_;
  std::optional<CameraScript> script_;
  // For each listed view, the nearest earlier one that differs only so, or -1.
  std::vector<int64_t> earlier_camera_;
  std::vector<int64_t> earlier_tick_;
};

}  // namespace frameproof
