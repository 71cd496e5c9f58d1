#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "renderer/scene/variables.h"
#include "server/checks/frame.h"

namespace frameproof {

// A frame whose memory can be used again for another.
class ReusableFrame : public Frame {
 public:
  virtual absl::Status Load(int64_t index) = 0;
};

// Where a job's frames come from: a scene, or files. Const methods may run concurrently.
class Footage {
 public:
  virtual ~Footage() = default;

  virtual std::span<const LayerInfo> layers() const = 0;
  // Unknown for captured frames.
  virtual std::optional<Size> canvas() const = 0;
  virtual const Variables* variables() const { return nullptr; }
  virtual std::unique_ptr<ReusableFrame> MakeFrame() const = 0;
};

// Keeps the last few frames, since each is mostly compared with the one before.
class FrameCache final : public FrameSource {
 public:
  explicit FrameCache(const Footage& footage) : footage_(footage) {}

  absl::StatusOr<Frame*> Get(int64_t index) override {
    const auto found = std::find_if(slots_.begin(), slots_.end() - 1,
                                    [&](const Slot& slot) { return slot.index == index; });
    std::rotate(slots_.begin(), found, found + 1);
    Slot& slot = slots_.front();
    if (slot.index != index) {
      if (!slot.frame) slot.frame = footage_.MakeFrame();
      slot.index = -1;
      RETURN_IF_ERROR(slot.frame->Load(index));
      slot.index = index;
    }
    return slot.frame.get();
  }

 private:
  struct Slot {
    int64_t index = -1;
    std::unique_ptr<ReusableFrame> frame;
  };

  const Footage& footage_;
  // The most recent first.
  std::array<Slot, 3> slots_;
};

}  // namespace frameproof
