#pragma once

#include "clients/files/input_files.h"

namespace frameproof {

// The one file that a user named as the output. Until Commit, and after any failure or power cut,
// its path holds what it held before. A pipe or a device is written to as the bytes come.
class OutputFile {
 public:
  // Makes the folders on the way, and refuses one of `inputs`. The bytes gather beside it, under
  // the name `unfinished`.
  static absl::StatusOr<std::unique_ptr<OutputFile>> Open(
      FileSystem& disk, const InputFiles& inputs, const fs::path& path,
      const std::string& unfinished = UnfinishedName());
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  absl::Status Append(absl::string_view bytes) { return Named(file_->Append(bytes)); }
  absl::Status Commit();

 private:
  OutputFile(FileSystem& disk, fs::path path) : disk_(disk), path_(std::move(path)) {}

  // Errors name the user's file, not the unfinished one.
  absl::Status Named(const absl::Status& status) const;

  FileSystem& disk_;
  fs::path path_;
  // Empty for a pipe or a device, and once committed.
  fs::path unfinished_;
  std::unique_ptr<FileSystem::File> file_;
};

}  // namespace frameproof
