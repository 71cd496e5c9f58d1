#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/requests.pb.h"
#include "server/checks/frame.h"
#include "server/engine/sequence/camera_axis.h"
#include "server/engine/sequence/camera_script.h"

namespace frameproof {

// The views of a job, in order. It works each out from its index, so a million take no room.
class Sequence final : public FrameOrder {
 public:
  // From the job's `frames` or its `capture`. Errors start with the path of the field at fault.
  static absl::StatusOr<Sequence> Of(const pb::Job& job, bool is_game = false);

  int64_t size() const override {
    return std::ssize(targets_) * seeds_.size() * moment_count() * cameras_.size();
  }

  // The same views, but with all of a camera's ticks together, so that each frame's partner across
  // ticks is the one before. It serves only for those pairs. Unset if that changes nothing.
  std::optional<Sequence> ByCameraThenTick() const;

  // Without its inputs.
  View At(FrameId id) const;
  View At(int64_t index) const { return At(FrameId::Shown(index)); }
  // Writes its name, seed, tick, camera and target.
  void WriteView(FrameId id, pb::View& out) const;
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
  // How many times a pass over the sequence comes to another seed.
  int64_t SeedChanges() const;

  // The frame before, if it has the same seed and target.
  std::optional<int64_t> Previous(int64_t index) const;
  std::optional<FrameId> Partner(int64_t index, Across across) const override;
  bool RepeatsPrevious(int64_t index) const override;
  std::optional<Neighbors> NeighborsInTime(int64_t index) const override;
  std::optional<Camera> CameraOf(int64_t index) const override;
  int64_t TickOf(int64_t index) const override { return At(index).tick; }
  // Whether it is a game's, and gives no camera.
  bool has_own_camera() const { return has_own_camera_; }
  int64_t target_count() const { return std::ssize(targets_); }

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

  template <typename List>
  static absl::StatusOr<Numbers> ReadNumbers(absl::string_view name, const List& list,
                                             const pb::Range* range, int64_t most);
  static absl::StatusOr<Sequence> Of(const pb::Sequence& message, Origin origin);
  absl::Status ReadListed(const pb::Sequence& message, Origin origin);
  void FindPartners();
  void FindTickNeighbors();
  std::optional<FrameId> CameraPartner(int64_t index) const;
  std::optional<FrameId> TickPartner(int64_t index) const;
  std::optional<FrameId> OwnCameraPartner(int64_t index, Across across) const;
  std::optional<FrameId> ScriptPartner(int64_t index, Across across) const;

  int64_t moment_count() const {
    return script_ ? script_->size() : ticks_.is_set() ? ticks_.size() : std::ssize(listed_);
  }
  int64_t MomentOf(int64_t index) const { return index / MomentStride() % moment_count(); }
  int64_t MomentStride() const { return ticks_are_innermost_ ? 1 : cameras_.size(); }
  std::optional<FrameId> AtMoment(int64_t index, int64_t moment) const;

  std::vector<pb::Target> targets_;
  Numbers seeds_;
  Numbers ticks_;
  std::vector<pb::View> listed_;
  CameraAxis cameras_;
  bool ticks_are_innermost_ = false;
  bool is_captured_ = false;
  bool has_own_camera_ = false;
  std::optional<CameraScript> script_;
  // Where cameras, ticks or views are listed: the place of each one's partner in the list, or -1.
  std::vector<int64_t> camera_partners_;
  std::vector<int64_t> tick_partners_;
  // Likewise, the places of the next lower and higher ticks, among views that are otherwise alike.
  std::vector<Neighbors> tick_neighbors_;
};

}  // namespace frameproof
