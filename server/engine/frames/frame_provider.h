#pragma once

#include <memory>

#include "server/checks/frame.h"

namespace frameproof {

// What the engine needs to know to share a job out between its threads.
struct Pace {
  // A guess, for captured frames.
  Size frame_size{1024, 512};
  int64_t most_threads = INT32_MAX;
};

// Where a job's frames come from: a scene, files or a game. Const methods may run concurrently.
class FrameProvider {
 public:
  virtual ~FrameProvider() = default;

  virtual Origin origin() const = 0;
  virtual std::span<const LayerInfo> layers() const = 0;
  // Set for Origin::kScene.
  virtual std::optional<SceneInfo> scene() const { return std::nullopt; }
  virtual Pace pace() const { return {}; }
  // One thread's frames. They needn't have the layers beneath `lowest_layer`.
  virtual std::unique_ptr<FrameSource> MakeSource(int lowest_layer) const = 0;
};

}  // namespace frameproof
