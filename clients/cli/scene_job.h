#pragma once

#include <optional>
#include <set>
#include <string>

#include "clients/cli/backend.h"
#include "clients/cli/commands.h"
#include "server/messages/scene_file.h"

namespace frameproof {

// A job made from a command's flags.
struct SceneJob {
  // With the scene, the view and the stamps.
  static absl::StatusOr<SceneJob> From(const SceneFlags& flags);

  // Asks for frames in `format`, and gives the target and the canvas that it needs unless the flags
  // or the scene say otherwise.
  void SetFormat(pb::Output::Format format, const SceneFlags& flags);

  // Prints each warning once, and gives a mistake in the scene its file and line.
  absl::Status Run(const ServerFlags& server, const Sink<pb::RenderSequenceResponse>& sink);
  // For a job of one frame.
  absl::StatusOr<pb::Frame> RunOne(const ServerFlags& server);
  absl::Status Locate(const absl::Status& status) const;

  pb::Job job;
  std::optional<MessageFile> scene_file;
  std::optional<MessageFile> script_file;
  // Both last from one run to the next.
  std::unique_ptr<Backend> backend;
  std::set<std::string> warned = {""};
};

// Runs a command; and with --watch, again whenever its scene, an asset or `other_file` is saved.
Outcome RunWatching(const SceneFlags& flags, const std::string& other_file,
                    const std::function<Outcome()>& run);

// By the extension of a file to write.
absl::StatusOr<pb::Output::Format> FormatFor(const std::string& path);

}  // namespace frameproof
