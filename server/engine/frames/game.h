#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "renderer/pixels/image.h"
#include "server/checks/camera.h"

namespace frameproof {

// One picture to ask a game for.
struct PictureRequest {
  uint32_t seed = 0;
  int64_t tick = 0;
  std::map<std::string, std::string> variables;
  // The game's own, unless set.
  std::optional<Camera> camera;
  // The whole frame, unless set. A layer is drawn alone over `ground`, which is black or white.
  std::optional<int> layer;
  Color ground = kBlack;
  // Starts the game again first, even if it could step forward.
  bool afresh = false;
};

// One running copy of a user's game, for one thread at a time. The engine only asks it for
// pictures: starting it is the command line's business, so the daemon never runs a command.
class Game {
 public:
  virtual ~Game() = default;

  // In drawing order.
  virtual const std::vector<std::string>& layers() const = 0;

  // Doesn't wait. Going back to an earlier tick is slow, since the game must start again.
  virtual void Ask(const PictureRequest& request) = 0;
  // Waits for the oldest picture that was asked for. Returns the camera that the game used.
  virtual absl::StatusOr<Camera> Receive(Image& out) = 0;
};

// Where a job's frames come from, in place of a scene or a capture.
struct GameSetup {
  // Any thread may call it.
  std::function<absl::StatusOr<std::unique_ptr<Game>>()> start;
  // The most to run at once. 0 means one for each of the engine's threads.
  int copies = 0;
  // Draws every frame again in another copy, not just some in the same one.
  bool repeats_every_frame = false;
};

}  // namespace frameproof
