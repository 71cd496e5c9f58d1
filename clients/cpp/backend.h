#pragma once

#include <memory>
#include <string>

#include "clients/cpp/server_options.h"
#include "server/engine/jobs/engine.h"

namespace frameproof {

// Runs jobs, here or in a daemon, with the same results. A job names its files by their local
// paths, and needn't list those that its scene, capture or claims name. Any thread may call it.
class Backend {
 public:
  // In this process, if `server` has no address.
  static absl::StatusOr<std::unique_ptr<Backend>> Open(const ServerOptions& server);
  virtual ~Backend() = default;

  virtual absl::Status Run(const pb::Job& job, const Sink<pb::RenderSequenceResponse>& sink) = 0;
  virtual absl::Status Run(const pb::DiffJob& job, const Sink<pb::DiffManyResponse>& sink) = 0;
};

// Runs a job whose frames a live game draws. That is always done in this process, beside the game.
absl::Status RunWithGame(const pb::Job& job, const GameSetup& game,
                         const Sink<pb::RenderSequenceResponse>& sink);

absl::StatusOr<std::unique_ptr<Backend>> RemoteBackend(const ServerOptions& server);

}  // namespace frameproof
