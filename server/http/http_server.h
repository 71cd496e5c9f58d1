#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <string>

#include "server/http/site.h"
#include "server/wire/address.h"
#include "server/wire/tls.h"

struct MHD_Daemon;

namespace frameproof {

// Carries a Site over HTTP, or HTTPS, with a thread for each connection.
class HttpServer {
 public:
  // It borrows `site`. A connection on which no byte moves for `patience` is closed.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const ListenAddress& address,
                                                           const Tls& tls, int max_connections,
                                                           std::chrono::seconds patience,
                                                           Site& site);
  // Cancels the calls under way.
  ~HttpServer();

  int port() const;
  // Returns once no request is under way, or at the deadline.
  void AwaitRequests(std::chrono::system_clock::time_point deadline) const;

  // What the library's callbacks are given.
  struct Shared {
    Site& site;
    std::atomic<int> requests = 0;
  };

 private:
  explicit HttpServer(Site& site) : shared_{site} {}

  Shared shared_;
  MHD_Daemon* daemon_ = nullptr;
};

}  // namespace frameproof
