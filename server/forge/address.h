#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace frameproof {

// Where a forge is, and which projects are on it.
struct ForgeAddress {
  // `remote_host` is the host in its git remotes, or "" if the API's address implies it.
  static absl::StatusOr<ForgeAddress> Parse(const std::string& api_url,
                                            const std::string& remote_host);

  // "OWNER/REPOSITORY", which needs no escaping in a URL, if the project is on this forge.
  std::optional<std::string> RepositoryOf(absl::string_view project) const;

  // Ends with a slash.
  std::string api_url;
  std::string api_host;
  std::string remote_host;
  // For a forge that is served below a folder, such as "git/".
  std::string folder;
};

}  // namespace frameproof
