#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "server/checks/frame.h"

namespace frameproof {

// A place for one frame at a time, whose memory is used again for the next.
class FrameSlot {
 public:
  virtual ~FrameSlot() = default;

  // The frame lasts until the next call.
  virtual absl::StatusOr<Frame*> Load(FrameId id) = 0;
};

// Where a job's frames come from: a scene, or files. Const methods may run concurrently.
class FrameProvider {
 public:
  virtual ~FrameProvider() = default;

  virtual std::span<const LayerInfo> layers() const = 0;
  // Unset for another engine's frames.
  virtual std::optional<SceneInfo> scene() const { return std::nullopt; }
  virtual std::unique_ptr<FrameSlot> MakeSlot() const = 0;
};

// Keeps the last few frames, since each is mostly compared with the one before.
class FrameCache final : public FrameSource {
 public:
  explicit FrameCache(const FrameProvider& provider) : provider_(provider) {}

  using FrameSource::Get;
  absl::StatusOr<Frame*> Get(FrameId id) override {
    const auto found = std::find_if(kept_.begin(), kept_.end() - 1,
                                    [&](const Kept& kept) { return kept.id == id; });
    std::rotate(kept_.begin(), found, found + 1);
    Kept& kept = kept_.front();
    if (kept.id != id) {
      if (!kept.slot) kept.slot = provider_.MakeSlot();
      kept.id.reset();
      ASSIGN_OR_RETURN(kept.frame, kept.slot->Load(id));
      kept.id = id;
    }
    return kept.frame;
  }

 private:
  struct Kept {
    std::optional<FrameId> id;
    std::unique_ptr<FrameSlot> slot;
    Frame* frame = nullptr;
  };

  const FrameProvider& provider_;
  // The most recent first.
  std::array<Kept, 3> kept_;
};

}  // namespace frameproof
