#pragma once

#include <string>

namespace frameproof {

// A certificate chain and its key, as PEM. Without them there is no TLS.
struct Tls {
  std::string certificate;
  std::string key;
};

}  // namespace frameproof
