#pragma once

#include <sys/socket.h>

#include <string>

#include "absl/status/statusor.h"

namespace frameproof {

// The host of HOST, HOST:PORT or [IPV6]:PORT, in lower case.
std::string HostOf(absl::string_view authority);
bool IsIpAddress(const std::string& host);
// True only for "localhost" and loopback addresses, since DNS may point any other name anywhere.
bool IsLoopback(const std::string& host);

// One place to listen.
struct ListenAddress {
  // From HOST:PORT. A name gives its first address alone, since listening on several would succeed
  // even with another daemon on some of them.
  static absl::StatusOr<ListenAddress> Resolve(const std::string& authority);

  // HOST:PORT or [IPV6]:PORT, with the given port.
  std::string WithPort(int bound_port) const;

  // An IP address.
  std::string host;
  int port = 0;
  sockaddr_storage socket{};
};

}  // namespace frameproof
