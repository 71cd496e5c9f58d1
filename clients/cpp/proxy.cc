#include "clients/cpp/proxy.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "server/wire/address.h"

namespace frameproof {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) value = std::getenv(absl::AsciiStrToUpper(name).c_str());
  return value == nullptr ? "" : value;
}

// `network` is ADDRESS/BITS.
bool IsInNetwork(const std::string& host, absl::string_view network) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(network, '/');
  const int family = absl::StrContains(host, ':') ? AF_INET6 : AF_INET;
  std::array<uint8_t, 16> ours{};
  std::array<uint8_t, 16> theirs{};
  size_t bits = 0;
  if (!absl::SimpleAtoi(parts.second, &bits) || bits > 8 * ours.size() ||
      inet_pton(family, host.c_str(), ours.data()) != 1 ||
      inet_pton(family, parts.first.c_str(), theirs.data()) != 1)
    return false;
  for (size_t bit = 0; bit < bits; ++bit) {
    if (((ours[bit / 8] ^ theirs[bit / 8]) & (0x80 >> bit % 8)) != 0) return false;
  }
  return true;
}

// gRPC's own reading of no_proxy differs between its versions.
bool IsExempt(absl::string_view authority) {
  const std::string host = HostOf(authority);
  const std::vector<std::string> entries = absl::StrSplit(
      absl::AsciiStrToLower(Variable("no_proxy")), absl::ByAnyChar(", "), absl::SkipEmpty());
  return std::ranges::any_of(entries, [&](absl::string_view entry) {
    const absl::string_view domain = absl::StripPrefix(absl::StripPrefix(entry, "*"), ".");
    return entry == "*" || absl::EqualsIgnoreCase(entry, authority) || host == domain ||
           absl::EndsWith(host, absl::StrCat(".", domain)) || IsInNetwork(host, entry);
  });
}

}  // namespace

std::string ProxyFor(absl::string_view target) {
  for (const char* scheme : {"unix:", "unix-abstract:", "ipv4:", "ipv6:"}) {
    if (absl::StartsWith(target, scheme)) return "";
  }
  absl::ConsumePrefix(&target, "dns:///");
  std::string proxy = Variable("https_proxy");
  if (proxy.empty() || IsLoopback(HostOf(target)) || IsExempt(target)) return "";
  return absl::StrContains(proxy, "://") ? proxy : "http://" + proxy;
}

}  // namespace frameproof
