#include "server/history/backup.h"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "server/history/schema.h"

namespace frameproof {
namespace {

namespace fs = std::filesystem;

absl::Status SystemError() { return Invalid(std::generic_category().message(errno)); }

absl::Status Sync(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return SystemError();
  const absl::Cleanup closer = [&] { close(descriptor); };
  return fsync(descriptor) == 0 ? absl::OkStatus() : SystemError();
}

absl::Status CheckAbsent(const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(file, ignored))) return absl::OkStatus();
  return Invalid("it exists already; give a new name");
}

absl::Status WriteCopy(Database& history, const fs::path& file) {
  RETURN_IF_ERROR(CheckAbsent(file));
  std::string partial = file.native() + ".partial-XXXXXX";
  const int descriptor = mkstemp(partial.data());
  if (descriptor < 0) return SystemError();
  close(descriptor);
  const absl::Cleanup remover = [&] { unlink(partial.c_str()); };
  {
    ASSIGN_OR_RETURN(const std::unique_ptr<Database> copy, Database::Open(partial));
    // It is flushed afterwards, so that the daemon needn't wait for that too.
    RETURN_IF_ERROR(copy->RunScript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"));
    RETURN_IF_ERROR(copy->CopyFrom(history));
  }
  RETURN_IF_ERROR(Sync(partial));
  RETURN_IF_ERROR(CheckAbsent(file));
  if (rename(partial.c_str(), file.c_str()) != 0) return SystemError();
  return Sync(file.parent_path());
}

}  // namespace

absl::Status BackUpHistory(const std::string& folder, const std::string& file) {
  const std::string path = HistoryFile(folder);
  // Opening it would make an empty one.
  if (access(path.c_str(), R_OK) != 0) return At(path, SystemError());
  ASSIGN_OR_RETURN(const std::unique_ptr<Database> history, At(path, Database::Open(path)));
  ASSIGN_OR_RETURN(const int64_t version,
                   At(path, history->Read([&] { return ReadVersion(*history); })));
  if (version == 0) return Invalid(path, ": it is empty");
  return At(file, WriteCopy(*history, fs::absolute(file)));
}

}  // namespace frameproof
