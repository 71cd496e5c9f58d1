#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "server/api/api.h"
#include "server/wire/tls.h"

namespace frameproof {

// Serves the API over gRPC, with gRPC's own health and reflection services. Each call has a thread
// that reads, checks and writes its messages; the drawing is done on the engine's.
class GrpcServer {
 public:
  // `address` is IP:PORT, where port 0 picks a free one; or unix:PATH. Borrows `api`.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const std::string& address,
                                                           const Tls& tls, Api& api);
  virtual ~GrpcServer() = default;

  // With the real port.
  virtual const std::string& address() const = 0;
  // Has the health service say what the API now does. Call it from one thread.
  virtual void UpdateHealth() = 0;
  // Tells health watchers NOT_SERVING, refuses new calls, and waits for those under way. At the
  // deadline it cancels them.
  virtual void Drain(std::chrono::system_clock::time_point deadline) = 0;
};

}  // namespace frameproof
