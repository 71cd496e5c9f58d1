#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "renderer/base/file_reader.h"
#include "renderer/base/status.h"

namespace frameproof {

// The name of the file that matches `pattern`, which has one "*" in its last part. A FileReader
// can't list folders, so it answers a pattern with the match's name, ready to be read in turn.
inline absl::StatusOr<std::string> FindFile(const std::string& pattern, const FileReader& read) {
  ASSIGN_OR_RETURN(const Bytes name, read(pattern));
  return *name;
}

}  // namespace frameproof
