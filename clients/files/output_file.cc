#include "clients/files/output_file.h"

#include "absl/strings/str_replace.h"

namespace frameproof {

absl::StatusOr<std::unique_ptr<OutputFile>> OutputFile::Open(FileSystem& disk,
                                                             const InputFiles& inputs,
                                                             const fs::path& path,
                                                             const std::string& unfinished) {
  // First, since "new/../input.png" leads nowhere until "new" is there.
  RETURN_IF_ERROR(MakeFolders(disk, path.parent_path()));
  ASSIGN_OR_RETURN(const FileSystem::Info info, disk.Stat(path));
  RETURN_IF_ERROR(inputs.Protect(path, info));
  if (info.kind == FileSystem::Kind::kFolder) return SystemError(path, EISDIR);
  std::unique_ptr<OutputFile> output(new OutputFile(disk, path));
  if (info.kind == FileSystem::Kind::kPipeOrDevice) {
    ASSIGN_OR_RETURN(output->file_, disk.OpenPipeOrDevice(path));
    return output;
  }
  output->unfinished_ = path.parent_path() / unfinished;
  auto file = disk.Create(output->unfinished_);
  if (!file.ok()) return output->Named(file.status());
  output->file_ = *std::move(file);
  return output;
}

OutputFile::~OutputFile() {
  if (file_ && !unfinished_.empty()) disk_.Remove(unfinished_).IgnoreError();
}

absl::Status OutputFile::Commit() {
  RETURN_IF_ERROR(Named(file_->Close()));
  if (unfinished_.empty()) return absl::OkStatus();
  RETURN_IF_ERROR(Named(disk_.Flush({unfinished_})));
  RETURN_IF_ERROR(disk_.Rename(unfinished_, path_));
  unfinished_.clear();
  return absl::OkStatus();
}

absl::Status OutputFile::Named(const absl::Status& status) const {
  return {status.code(),
          absl::StrReplaceAll(status.message(), {{unfinished_.native(), path_.native()}})};
}

}  // namespace frameproof
