#pragma once

#include <memory>

#include "server/checks/frame.h"

namespace frameproof {

// What the engine needs to know to share a job out between its threads.
struct Pace {
  int64_t frame_pixels = 0;
  int64_t most_threads = INT32_MAX;
  // For captures, the most that has been seen so far: of a thread's pictures, and of a frame's
  // files.
  int64_t thread_bytes = 0;
  int64_t file_bytes = 0;
};

// Where a job's frames come from: a scene, files or a game. Const methods may run concurrently.
class FrameProvider {
 public:
  virtual ~FrameProvider() = default;

  virtual Origin origin() const = 0;
  virtual std::span<const LayerInfo> layers() const = 0;
  // Set for Origin::kScene.
  virtual std::optional<SceneInfo> scene() const { return std::nullopt; }
  virtual Pace pace() const = 0;
  // Appends the names of the files that a frame is read from.
  virtual void ListFiles(int64_t /*index*/, std::vector<std::string>& /*out*/) const {}
  // One thread's frames. They needn't have the layers beneath `lowest_layer`.
  virtual std::unique_ptr<FrameSource> MakeSource(int lowest_layer) const = 0;
};

}  // namespace frameproof
