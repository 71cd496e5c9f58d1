#pragma once

#include <optional>
#include <set>
#include <string>

#include "clients/cli/flags/scene_flags.h"
#include "clients/cpp/backend.h"
#include "server/engine/frames/game.h"
#include "server/engine/sequence/sequence.h"
#include "server/messages/scene_file.h"

namespace frameproof {

// A job made from a command's flags.
struct SceneJob {
  // Sets the scene, the view and the stamps. The command adds the rest.
  static absl::StatusOr<SceneJob> From(const SceneFlags& flags);

  // Asks for frames in `format`, and gives the target and the canvas that it needs unless the flags
  // or the scene say otherwise.
  void SetFormat(pb::Output::Format format, const SceneFlags& flags);

  absl::StatusOr<Sequence> MakeSequence() const { return Sequence::Of(job, game.has_value()); }

  // Prints each warning once, and gives a mistake in the scene its file and line.
  absl::Status Run(const ServerOptions& server, const Sink<pb::RenderSequenceResponse>& sink);
  // For a job of one frame.
  absl::StatusOr<pb::Frame> RunOne(const ServerOptions& server);
  // Restates an error about the job in terms of the file or the flag that the field came from.
  absl::Status Locate(const absl::Status& fault) const;

  pb::Job job;
  // Set if a live game draws the frames, in place of a scene.
  std::optional<GameSetup> game;
  std::optional<MessageFile> scene_file;
  std::optional<MessageFile> script_file;
  // Kept between runs, so that the daemon is connected to once and a warning is printed once.
  std::unique_ptr<Backend> backend;
  std::set<std::string> warned = {""};
};

}  // namespace frameproof
