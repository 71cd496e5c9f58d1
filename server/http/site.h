#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/http/exchange.h"

namespace frameproof {

struct StaticFile {
  absl::string_view path;
  absl::string_view type;
  absl::string_view bytes;
};

// What the daemon serves over HTTP: the dashboard, the unary methods, stored pictures, metrics and
// health. Any number of threads may call it.
class Site {
 public:
  // `names` are the hosts that it may be reached by, besides localhost and IP addresses.
  Site(Api& api, std::span<const StaticFile> files, std::vector<std::string> names)
      : api_(api), files_(files), names_(std::move(names)) {}

  // Checks a request's origin, token and length from its headers alone, so that no body is read for
  // a caller who would be refused.
  absl::Status Screen(const Exchange& exchange) const;
  // Logs the error, and gives its response.
  HttpResponse Refuse(const Exchange& exchange, absl::Status error);
  // Requires that it passed Screen.
  HttpResponse Respond(Exchange& exchange);

 private:
  bool IsKnownAs(const std::string& host) const;
  absl::Status CheckSource(const Exchange& exchange) const;
  const StaticFile* FindFile(absl::string_view path) const;
  HttpResponse Picture(Exchange& exchange, const std::string& digest);

  Api& api_;
  std::span<const StaticFile> files_;
  std::vector<std::string> names_;
};

}  // namespace frameproof
