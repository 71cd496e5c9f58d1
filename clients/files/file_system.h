#pragma once

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "renderer/base/status.h"

namespace frameproof {

namespace fs = std::filesystem;

// A file's device and inode, which are the same under each of its names.
using FileId = std::pair<uint64_t, uint64_t>;

// Everything that a client does to change the disk. Errors start with the path, and an empty path
// is the working directory. Any thread may call it.
class FileSystem {
 public:
  enum class Kind : uint8_t { kAbsent, kFile, kFolder, kPipeOrDevice };
  // Of what a link leads to, but for `is_link`.
  struct Info {
    Kind kind = Kind::kAbsent;
    bool is_link = false;
    FileId id;
  };

  class File {
   public:
    virtual ~File() = default;
    virtual absl::Status Append(absl::string_view bytes) = 0;
    virtual absl::Status Close() = 0;
  };
  // Held until it is destroyed, or the process ends.
  using Lock = std::shared_ptr<void>;

  virtual ~FileSystem() = default;

  virtual absl::StatusOr<Info> Stat(const fs::path& path) = 0;
  virtual absl::StatusOr<std::vector<std::string>> List(const fs::path& folder) = 0;
  virtual absl::StatusOr<std::string> Read(const fs::path& path) = 0;

  // Fails if anything is there.
  virtual absl::StatusOr<std::unique_ptr<File>> Create(const fs::path& path) = 0;
  virtual absl::StatusOr<std::unique_ptr<File>> OpenPipeOrDevice(const fs::path& path) = 0;
  // Succeeds if it is there already.
  virtual absl::Status MakeFolder(const fs::path& path) = 0;
  // Atomic. A file that takes another's place takes its permissions too.
  virtual absl::Status Rename(const fs::path& from, const fs::path& to) = 0;
  // A file, a link or an empty folder.
  virtual absl::Status Remove(const fs::path& path) = 0;
  // Makes files' bytes, and folders' lists of names, outlast a power cut.
  virtual absl::Status Flush(const std::vector<fs::path>& paths) = 0;

  // A short text that stays with a file, outside its bytes. Not every disk can keep one.
  virtual absl::Status SetLabel(const fs::path& path, const std::string& label) = 0;
  // "" if it has none.
  virtual std::string LabelOf(const fs::path& path) = 0;

  // Without `wait`, fails if another has the lock.
  virtual absl::StatusOr<Lock> LockFolder(const fs::path& folder, bool wait) = 0;
};

FileSystem& LocalDisk();

inline absl::Status SystemError(const std::string& path, int error = errno) {
  return Invalid(path, ": ", std::generic_category().message(error));
}

// Makes a folder and those above it. Adds each folder that gained a name to `changed`, for Flush.
absl::Status MakeFolders(FileSystem& disk, const fs::path& folder,
                         std::vector<fs::path>* changed = nullptr);

// The names of our unfinished files and folders start with this.
inline constexpr char kUnfinished[] = ".frameproof-unfinished-";
// One that nothing else has.
std::string UnfinishedName();

}  // namespace frameproof
