#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/engine/content_store.h"
#include "server/engine/engine.h"

namespace frameproof {

// Serves the engine over gRPC, with the standard health and reflection services.
class GrpcServer {
 public:
  // `address` is HOST:PORT, where port 0 picks a free one; or unix:PATH. Borrows the rest.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const std::string& address,
                                                           Engine& engine, ContentStore& content);
  virtual ~GrpcServer() = default;

  // With the real port.
  virtual const std::string& address() const = 0;
  // Refuses new calls, and waits for those under way. After `patience` it cancels them.
  virtual void Drain(std::chrono::seconds patience) = 0;
};

}  // namespace frameproof
