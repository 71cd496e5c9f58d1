#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clients/suites/goldens/golden_paths.h"
#include "frameproof/v1/requests.pb.h"
#include "frameproof/v1/suite.pb.h"
#include "renderer/scene/proto_geometry.h"
#include "server/engine/frames/game.h"
#include "server/engine/tasks/once_map.h"
#include "server/messages/message_file.h"

namespace frameproof {

// A suite file.
struct Suite {
  // Refuses cases whose folders would collide.
  static absl::StatusOr<Suite> Read(const std::string& path);

  pb::Suite message;
  MessageFile file;
  std::string sha256;

  struct SceneFile {
    absl::StatusOr<std::optional<MessageFile>> source;
    pb::Scene scene;
  };
  // Many cases share one.
  std::shared_ptr<OnceMap<SceneFile>> scenes = std::make_shared<OnceMap<SceneFile>>();
};

// One case, ready to run.
struct CasePlan {
  // Errors give the file and line. It only reads: a case's `command` is not run.
  static absl::StatusOr<CasePlan> Make(const Suite& suite, int index);

  // Gives an error from the engine its file and line.
  absl::Status Locate(const absl::Status& fault) const;

  const Suite* suite;
  int index;
  // All but the goldens, which RunCase adds.
  pb::Job job;
  // Set if a live game draws the job's frames.
  std::optional<GameSetup> game;
  // The files that the scene or manifest, and the script, came from. Unset if there are none.
  std::optional<MessageFile> source;
  std::optional<MessageFile> script;
  int64_t frame_count = 0;
  // Empty if it has no goldens.
  std::vector<std::string> frame_names;
};

}  // namespace frameproof
