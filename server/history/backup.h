#pragma once

#include <string>

#include "absl/status/status.h"

namespace frameproof {

// Copies the history in `folder`, as it is at one moment, to a file that doesn't exist yet. A
// daemon may be using it. If this fails, there is no such file.
absl::Status BackUpHistory(const std::string& folder, const std::string& file);

}  // namespace frameproof
