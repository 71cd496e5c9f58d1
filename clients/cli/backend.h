#pragma once

#include <memory>
#include <string>

#include "server/engine/engine.h"

namespace frameproof {

// Runs jobs, here or in a daemon, with the same results. A job names its files by their local
// paths, and needn't list those that its scene, capture or claims name. Any thread may call it.
class Backend {
 public:
  // In this process, if `server` is empty.
  static std::unique_ptr<Backend> Open(const std::string& server);
  virtual ~Backend() = default;

  virtual absl::Status Run(const pb::Job& job, const Sink<pb::RenderSequenceResponse>& sink) = 0;
  virtual absl::Status Run(const pb::DiffJob& job, const Sink<pb::DiffManyResponse>& sink) = 0;
};

std::unique_ptr<Backend> RemoteBackend(const std::string& server);

}  // namespace frameproof
