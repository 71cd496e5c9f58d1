#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace frameproof {

// The URL of the proxy that https_proxy names for a gRPC target, or "" if the target is on loopback
// or in no_proxy, or is anything but one HOST:PORT. Either variable may be in capitals.
std::string ProxyFor(absl::string_view target);

}  // namespace frameproof
