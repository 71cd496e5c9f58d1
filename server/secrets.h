#pragma once

#include <string>

#include "server/wire/tls.h"
#include "server/wire/tokens.h"

// Reads the daemon's tokens and its TLS key. Errors name the file.
namespace frameproof {

// From the files, which may be "", and from FRAMEPROOF_TOKEN and FRAMEPROOF_READ_TOKEN.
absl::StatusOr<Gatekeeper> ReadTokens(const std::string& full_file,
                                      const std::string& read_only_file);

// From the file, or if that is "", from FRAMEPROOF_FORGE_TOKEN.
absl::StatusOr<std::string> ReadForgeToken(const std::string& file);

// The PEM certificates of a file. If its name is empty, so is the result.
absl::StatusOr<std::string> ReadCertificates(const std::string& file);

// Refuses a key that isn't the certificate's. If both names are empty, so is the result.
absl::StatusOr<Tls> ReadTls(const std::string& certificate_file, const std::string& key_file);

}  // namespace frameproof
