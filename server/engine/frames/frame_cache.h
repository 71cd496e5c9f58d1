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

// Keeps the last few frames, since each is mostly compared with the one before.
class FrameCache : public FrameSource {
 public:
  using SlotMaker = std::function<std::unique_ptr<FrameSlot>()>;

  explicit FrameCache(SlotMaker make_slot) : make_slot_(std::move(make_slot)) {}

  using FrameSource::Get;
  absl::StatusOr<Frame*> Get(FrameId id) override {
    const auto found = std::find_if(kept_.begin(), kept_.end() - 1,
                                    [&](const Kept& kept) { return kept.id == id; });
    std::rotate(kept_.begin(), found, found + 1);
    Kept& kept = kept_.front();
    if (kept.id != id) {
      if (!kept.slot) kept.slot = make_slot_();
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

  SlotMaker make_slot_;
  // The most recent first.
  std::array<Kept, 3> kept_;
};

}  // namespace frameproof
