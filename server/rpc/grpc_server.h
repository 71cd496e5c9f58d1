#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "server/api/api.h"

namespace frameproof {

// Serves the API over gRPC, with the standard health and reflection services. gRPC's threads
// read, check and write messages; the drawing is done on the engine's.
class GrpcServer {
 public:
  // `address` is IP:PORT, where port 0 picks a free one; or unix:PATH. Borrows `api`.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const std::string& address,
                                                           const Tls& tls, Api& api);
  virtual ~GrpcServer() = default;

  // With the real port.
  virtual const std::string& address() const = 0;
  // Refuses new calls, and waits for those under way. After `patience` it cancels them.
  virtual void Drain(std::chrono::seconds patience) = 0;
};

}  // namespace frameproof
