#include "clients/suites/goldens/golden_store.h"

#include "clients/files/shared_file.h"
#include "clients/suites/goldens/golden_paths.h"
#include "renderer/formats/frame_file.h"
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

// `diff` may have raw frames for goldens.
absl::StatusOr<std::string> Encode(const fs::path& path, const Image& frame) {
  if (HasExtension(path.native(), ".bin")) return At(path.native(), WritePlaydateFrame(frame));
  return WritePng(frame, Effort::kSmall);
}

}  // namespace

absl::StatusOr<bool> StoreGolden(const fs::path& path, const DigestedFrame& frame,
                                 const std::string& seen, bool dry_run) {
  const std::string& digest = frame.digest;
  const auto needs_writing = [&]() -> absl::StatusOr<bool> {
    ASSIGN_OR_RETURN(const std::string current, DigestAt(path));
    if (current != digest && current != seen) return Conflict(path);
    return current != digest;
  };
  ASSIGN_OR_RETURN(const bool needed, needs_writing());
  if (!needed || dry_run) return needed;
  // The slow part is done before the lock is taken.
  ASSIGN_OR_RETURN(const std::string file, Encode(path, frame.image));
  return WriteIf(LocalDisk(), path, file, needs_writing);
}

absl::StatusOr<GoldenChange> StoreVariantGolden(const fs::path& path, const DigestedFrame& frame,
                                                const std::string& seen, bool dry_run) {
  const fs::path shared_path = SharedGolden(path);
  ASSIGN_OR_RETURN(const std::string shared, DigestAt(shared_path));
  if (shared == frame.digest) {
    ASSIGN_OR_RETURN(const bool removed,
                     RemoveGolden(path, shared_path.parent_path(),
                                  RepeatsShared(path) ? shared : seen, dry_run));
    return removed ? GoldenChange::kRemoved : GoldenChange::kNone;
  }
  const bool falls_back = !Exists(path);
  if (falls_back && shared != seen) return Conflict(shared_path);
  ASSIGN_OR_RETURN(const bool written, StoreGolden(path, frame, falls_back ? "" : seen, dry_run));
  return written ? GoldenChange::kWritten : GoldenChange::kNone;
}

bool RepeatsShared(const fs::path& path) {
  const std::string shared = DigestAt(SharedGolden(path)).value_or("");
  return !shared.empty() && DigestAt(path).value_or("") == shared;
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
