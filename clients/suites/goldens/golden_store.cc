#include "clients/suites/goldens/golden_store.h"

#include "clients/files/shared_file.h"
#include "renderer/formats/png/png_writer.h"
#include "server/checks/compare/digest.h"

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
  return WriteIf(LocalDisk(), path, WritePng(frame, Effort::kSmallest), needs_writing);
}

absl::StatusOr<bool> RemoveGolden(const fs::path& path, const fs::path& top,
                                  const std::string& seen, bool dry_run) {
  if (!Exists(path)) return false;
  const auto unchanged = [&]() -> absl::StatusOr<bool> {
    if (DigestAt(path).value_or("") != seen) return Conflict(path);
    return true;
  };
  return dry_run ? unchanged() : RemoveIf(LocalDisk(), path, top, unchanged);
}

}  // namespace frameproof
