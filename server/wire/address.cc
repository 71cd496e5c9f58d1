#include "server/wire/address.h"

#include <arpa/inet.h>
#include <netdb.h>

#include <array>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "renderer/base/status.h"

namespace frameproof {

std::string HostOf(absl::string_view authority) {
  const char end = absl::ConsumePrefix(&authority, "[") ? ']' : ':';
  return absl::AsciiStrToLower(authority.substr(0, authority.find(end)));
}

bool IsIpAddress(const std::string& host) {
  in6_addr address{};
  return inet_pton(AF_INET, host.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

bool IsLoopback(const std::string& host) {
  return host == "localhost" || host == "::1" || (host.starts_with("127.") && IsIpAddress(host));
}

absl::StatusOr<ListenAddress> ListenAddress::Resolve(const std::string& authority) {
  const std::string name = HostOf(authority);
  const size_t colon = authority.rfind(':');
  ListenAddress result;
  if (name.empty() || colon == std::string::npos ||
      !absl::SimpleAtoi(authority.substr(colon + 1), &result.port) || result.port < 0 ||
      result.port > UINT16_MAX) {
    return Invalid("expected HOST:PORT, such as 127.0.0.1:7455, not \"", authority, "\"");
  }
  const addrinfo hints{.ai_family = name == "localhost" ? AF_INET : AF_UNSPEC,
                       .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error =
          getaddrinfo(name.c_str(), absl::StrCat(result.port).c_str(), &hints, &found))
    return Invalid(name, ": ", gai_strerror(error));
  std::array<char, NI_MAXHOST> host{};
  getnameinfo(found->ai_addr, found->ai_addrlen, host.data(), host.size(), nullptr, 0,
              NI_NUMERICHOST);
  result.host = host.data();
  std::memcpy(&result.socket, found->ai_addr, found->ai_addrlen);
  freeaddrinfo(found);
  return result;
}

std::string ListenAddress::WithPort(int bound_port) const {
  return socket.ss_family == AF_INET6 ? absl::StrCat("[", host, "]:", bound_port)
                                      : absl::StrCat(host, ":", bound_port);
}

}  // namespace frameproof
