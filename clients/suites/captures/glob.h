#pragma once

#include <string>
#include <vector>

#include "clients/files/file_system.h"

namespace frameproof {

// A path with *, ? or [...] in its parts, and ** for any depth of folders. What lies below a folder
// that matches also matches, and so do hidden names.
class Glob {
 public:
  // Matches every path.
  Glob() = default;
  explicit Glob(const fs::path& pattern);

  bool has_wildcards() const { return !parts_.empty(); }
  // The folders before the first wildcard. The paths below are relative to it.
  const fs::path& root() const { return root_; }

  bool Matches(const fs::path& path) const { return Reached(path).back(); }
  bool MayMatchBelow(const fs::path& folder) const;

 private:
  // For each number of leading parts, whether they can stand for `path`.
  std::vector<bool> Reached(const fs::path& path) const;

  fs::path root_ = ".";
  std::vector<std::string> parts_;
};

}  // namespace frameproof
