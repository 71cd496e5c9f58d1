#pragma once

#include <string>

#include "server/api/api.h"

// Reads what the daemon is given to guard itself with. Errors name the file.
namespace frameproof {

// From the files, which may be "", and from FRAMEPROOF_TOKEN and FRAMEPROOF_READ_TOKEN.
absl::StatusOr<Gatekeeper> ReadTokens(const std::string& full_file,
                                      const std::string& read_only_file);

absl::StatusOr<Tls> ReadTls(const std::string& certificate_file, const std::string& key_file);

}  // namespace frameproof
