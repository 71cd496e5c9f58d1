#include "clients/files/file_system.h"

#include <random>

namespace frameproof {

absl::Status MakeFolders(FileSystem& disk, const fs::path& folder, std::vector<fs::path>* changed) {
  ASSIGN_OR_RETURN(const FileSystem::Info info, disk.Stat(folder));
  if (info.kind == FileSystem::Kind::kFolder) return absl::OkStatus();
  if (info.kind != FileSystem::Kind::kAbsent || folder == folder.parent_path())
    return SystemError(folder, ENOTDIR);
  RETURN_IF_ERROR(MakeFolders(disk, folder.parent_path(), changed));
  if (changed != nullptr) changed->push_back(folder.parent_path());
  return disk.MakeFolder(folder);
}

std::string UnfinishedName() {
  std::random_device random;
  return absl::StrCat(kUnfinished, absl::Hex(random()), absl::Hex(random()));
}

}  // namespace frameproof
