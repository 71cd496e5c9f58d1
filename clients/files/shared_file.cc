#include "clients/files/shared_file.h"

#include "clients/files/output_file.h"

namespace frameproof {

absl::StatusOr<bool> WriteIf(FileSystem& disk, const fs::path& path, absl::string_view bytes,
                             const Condition& wanted) {
  const fs::path folder = path.parent_path();
  std::vector<fs::path> changed = {folder};
  RETURN_IF_ERROR(MakeFolders(disk, folder, &changed));
  ASSIGN_OR_RETURN(const FileSystem::Lock lock, disk.LockFolder(folder, /*wait=*/true));
  ASSIGN_OR_RETURN(const bool needed, wanted());
  if (!needed) return false;
  // The lock lets every writer use one name, so what a crash leaves is cleared by the next.
  const std::string unfinished = absl::StrCat(kUnfinished, "locked");
  disk.Remove(folder / unfinished).IgnoreError();
  ASSIGN_OR_RETURN(const auto file, OutputFile::Open(disk, InputFiles(), path, unfinished));
  RETURN_IF_ERROR(file->Append(bytes));
  RETURN_IF_ERROR(file->Commit());
  RETURN_IF_ERROR(disk.Flush(changed));
  return true;
}

absl::StatusOr<bool> RemoveIf(FileSystem& disk, const fs::path& path, const fs::path& top,
                              const Condition& wanted) {
  fs::path folder = path.parent_path();
  ASSIGN_OR_RETURN(const FileSystem::Lock lock, disk.LockFolder(folder, /*wait=*/true));
  ASSIGN_OR_RETURN(const bool needed, wanted());
  if (!needed) return false;
  RETURN_IF_ERROR(disk.Remove(path));
  RETURN_IF_ERROR(disk.Flush({folder}));
  for (; folder != top; folder = folder.parent_path()) {
    const absl::StatusOr<FileSystem::Info> info = disk.Stat(folder);
    if (!info.ok() || info->is_link || !disk.Remove(folder).ok()) break;
  }
  return true;
}

}  // namespace frameproof
