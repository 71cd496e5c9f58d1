#pragma once

#include <chrono>
#include <compare>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "clients/files/file_system.h"

namespace frameproof {

// Changes when a file is written or replaced, but not when it is renamed or given other
// permissions.
struct FileVersion {
  // Unset if there is no such file.
  static std::optional<FileVersion> Of(const std::string& path);

  auto operator<=>(const FileVersion&) const = default;

  FileId id;
  uint64_t size;
  // Since 1970. `created` is 0 on a disk that doesn't record it.
  std::chrono::nanoseconds modified;
  std::chrono::nanoseconds created;
};

// Tells the files that were written after it was made from the rest, without touching any.
class WriteWatch {
 public:
  // The files of `expected` are judged by their versions, so their disk's clock needn't be ours. It
  // waits until a write would give them a new time.
  explicit WriteWatch(const std::vector<std::string>& expected);

  bool WasWritten(const std::string& path, const FileVersion& version) const;

 private:
  std::set<std::string> known_paths_;
  std::set<FileVersion> known_versions_;
  std::chrono::nanoseconds start_;
};

}  // namespace frameproof
