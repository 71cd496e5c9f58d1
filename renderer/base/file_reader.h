#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace frameproof {

using Bytes = std::shared_ptr<const std::string>;

// Gives a named file's bytes, or an error that names it. The renderer reads nothing itself.
using FileReader = std::function<absl::StatusOr<Bytes>(const std::string& name)>;

// The name of the file that the file `referrer` calls `path`. Windows' separators work too.
std::string ResolveName(const std::string& referrer, std::string path);

}  // namespace frameproof
