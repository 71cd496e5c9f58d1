#include "clients/cli/golden_store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "absl/cleanup/cleanup.h"
#include "renderer/formats/png_writer.h"
#include "server/checks/digest.h"

namespace frameproof {
namespace {

// "" if there is none. An unreadable one is an error, since it may be a Git LFS pointer.
absl::StatusOr<std::string> DigestAt(const fs::path& path) {
  if (!Exists(path)) return "";
  Image image;
  RETURN_IF_ERROR(ReadFrameAt(path, image));
  return Digest(image);
}

absl::Status Conflict(const fs::path& path) {
  return absl::AbortedError(
      absl::StrCat(path.native(), ": it has changed since that run; check again"));
}

// The lock is on the folder itself, so it leaves no file for git to see.
template <typename Change>
absl::StatusOr<bool> WhileLocked(const fs::path& folder, Change change) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const absl::Cleanup unlock = [&] { close(descriptor); };
  if (descriptor < 0 || flock(descriptor, LOCK_EX) != 0) return SystemError(folder);
  return change();
}

}  // namespace

absl::StatusOr<bool> StoreGolden(const fs::path& path, const Image& frame, const std::string& seen,
                                 bool dry_run) {
  const std::string digest = Digest(frame);
  const auto needs_writing = [&]() -> absl::StatusOr<bool> {
    ASSIGN_OR_RETURN(const std::string current, DigestAt(path));
    if (current != digest && current != seen) return Conflict(path);
    return current != digest;
  };
  ASSIGN_OR_RETURN(const bool needed, needs_writing());
  if (!needed || dry_run) return needed;
  // The slow part is done before the lock is taken.
  const std::string png = WritePng(frame, Effort::kSmallest);
  std::error_code reported_by_the_lock;
  fs::create_directories(path.parent_path(), reported_by_the_lock);
  return WhileLocked(path.parent_path(), [&]() -> absl::StatusOr<bool> {
    ASSIGN_OR_RETURN(const bool still_needed, needs_writing());
    if (still_needed) RETURN_IF_ERROR(WriteFile(path, png, Durability::kAtomic));
    return still_needed;
  });
}

absl::StatusOr<bool> RemoveGolden(const fs::path& path, const fs::path& top,
                                  const std::string& seen, bool dry_run) {
  if (!Exists(path)) return false;
  return WhileLocked(path.parent_path(), [&]() -> absl::StatusOr<bool> {
    if (DigestAt(path).value_or("") != seen) return Conflict(path);
    if (dry_run) return true;
    std::error_code error;
    fs::remove(path, error);
    if (error) return Invalid(path.native(), ": ", error.message());
    for (fs::path folder = path.parent_path(); folder != top && rmdir(folder.c_str()) == 0;)
      folder = folder.parent_path();
    return true;
  });
}

}  // namespace frameproof
