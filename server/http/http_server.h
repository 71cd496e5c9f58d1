#pragma once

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
  // It borrows `site`.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const ListenAddress& address,
                                                           const Tls& tls, int max_connections,
                                                           Site& site);
  // Cancels the calls under way.
  ~HttpServer();

  int port() const;

 private:
  HttpServer() = default;

  MHD_Daemon* daemon_ = nullptr;
};

}  // namespace frameproof
