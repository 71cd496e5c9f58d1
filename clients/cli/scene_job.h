#pragma once

#include <optional>
#include <set>
#include <string>

#include "clients/cli/backend.h"
#include "clients/cli/commands.h"
#include "clients/cli/message_file.h"

namespace frameproof {

// Reads a scene file, making its paths relative to the working directory.
absl::StatusOr<MessageFile> ReadScene(const std::string& path, pb::Scene& out);

// A job made from a command's flags.
struct SceneJob {
  // With the scene, the view and the stamps.
  static absl::StatusOr<SceneJob> From(const SceneFlags& flags);

  // Prints each warning once, and gives a mistake in the scene its file and line.
  absl::Status Run(const std::string& server, const Sink<pb::RenderSequenceResponse>& sink) const;
  // For a job of one frame.
  absl::StatusOr<pb::Frame> RunOne(const std::string& server) const;

  pb::Job job;
  std::optional<MessageFile> scene_file;
};

// PNG or PLAYDATE, by the extension of a file to write.
absl::StatusOr<pb::Output::Format> FormatFor(const std::string& path);

}  // namespace frameproof
