#pragma once

#include <mutex>
#include <set>

#include "clients/files/file_system.h"

namespace frameproof {

// The files that a command has read, which none of its outputs may replace. Any thread may call it.
class InputFiles {
 public:
  void Add(FileId id) {
    const std::scoped_lock lock(mutex_);
    ids_.insert(id);
  }

  void Clear() {
    const std::scoped_lock lock(mutex_);
    ids_.clear();
  }

  // An error if the file at `path` is one of them.
  absl::Status Protect(const fs::path& path, const FileSystem::Info& info) const {
    const std::scoped_lock lock(mutex_);
    if (info.kind != FileSystem::Kind::kFile || !ids_.contains(info.id)) return absl::OkStatus();
    return Invalid(path.native(),
                   ": this is an input of the command, so it is left alone; name another output");
  }

 private:
  mutable std::mutex mutex_;
  std::set<FileId> ids_;
};

}  // namespace frameproof
