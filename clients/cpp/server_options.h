#pragma once

#include <string>

namespace frameproof {

// A daemon, and how to reach it.
struct ServerOptions {
  // HOST:PORT, unix:PATH or any gRPC target.
  std::string address;
  // Without one, the token is that of FRAMEPROOF_TOKEN, if any.
  std::string token_file;
  // A certificate to trust in place of the system's.
  std::string tls_ca;
  // With neither, TLS is used unless the daemon is on this machine.
  bool tls = false;
  bool plaintext = false;
};

}  // namespace frameproof
