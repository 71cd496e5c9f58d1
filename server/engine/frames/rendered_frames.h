#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "renderer/scene/scene.h"
#include "server/engine/frames/frame_provider.h"
#include "server/engine/sequence/sequence.h"

namespace frameproof {

// A scene that requests share, with its most recent worlds.
class SharedScene {
 public:
  explicit SharedScene(std::unique_ptr<const Scene> scene) : scene_(std::move(scene)) {}

  const Scene& scene() const { return *scene_; }
  // With the worlds that it may come to hold.
  int64_t bytes() const;
  // Requires a scene with a world. Safe for any number of threads.
  std::shared_ptr<const Valley> ValleyOf(uint32_t seed);

 private:
  static constexpr size_t kValleysKept = 2;

  std::unique_ptr<const Scene> scene_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<const Valley>> valleys_;
};

// Borrows `sequence`. Errors start with the path of the job's field at fault.
absl::StatusOr<std::unique_ptr<FrameProvider>> RenderedFrames(
    const std::shared_ptr<SharedScene>& scene, const Sequence& sequence);

}  // namespace frameproof
