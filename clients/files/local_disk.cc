#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "absl/cleanup/cleanup.h"
#include "clients/files/file_system.h"

namespace frameproof {
namespace {

constexpr char kLabelAttribute[] = "user.frameproof";

const char* Native(const fs::path& path) { return path.empty() ? "." : path.c_str(); }

absl::Status Checked(int result, const fs::path& path) {
  return result == 0 ? absl::OkStatus() : SystemError(Native(path));
}

absl::StatusOr<int> Open(const fs::path& path, int flags) {
  const int descriptor = open(Native(path), flags | O_CLOEXEC, 0666);
  if (descriptor < 0) return SystemError(Native(path));
  return descriptor;
}

class LocalFile final : public FileSystem::File {
 public:
  static absl::StatusOr<std::unique_ptr<File>> For(const fs::path& path, int flags) {
    ASSIGN_OR_RETURN(const int descriptor, Open(path, O_WRONLY | flags));
    return std::make_unique<LocalFile>(path, descriptor);
  }

  LocalFile(fs::path path, int descriptor) : path_(std::move(path)), descriptor_(descriptor) {}
  LocalFile(const LocalFile&) = delete;
  LocalFile& operator=(const LocalFile&) = delete;
  ~LocalFile() override {
    if (descriptor_ >= 0) close(descriptor_);
  }

  absl::Status Append(absl::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      if (written < 0) return SystemError(path_);
      bytes.remove_prefix(written);
    }
    return absl::OkStatus();
  }

  absl::Status Close() override { return Checked(close(std::exchange(descriptor_, -1)), path_); }

 private:
  fs::path path_;
  int descriptor_;
};

class Local final : public FileSystem {
 public:
  absl::StatusOr<Info> Stat(const fs::path& path) override {
    struct stat status{};
    Info info;
    int result = lstat(Native(path), &status);
    info.is_link = result == 0 && S_ISLNK(status.st_mode);
    if (info.is_link) result = stat(Native(path), &status);
    if (result != 0 && (info.is_link || errno == ENOENT || errno == ENOTDIR)) return info;
    RETURN_IF_ERROR(Checked(result, path));
    info.kind = S_ISREG(status.st_mode)   ? Kind::kFile
                : S_ISDIR(status.st_mode) ? Kind::kFolder
                                          : Kind::kPipeOrDevice;
    info.id = {status.st_dev, status.st_ino};
    return info;
  }

  absl::StatusOr<std::vector<std::string>> List(const fs::path& folder) override {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(Native(folder), error), end; !error && entry != end;
         entry.increment(error)) {
      names.push_back(entry->path().filename());
    }
    if (error) return SystemError(Native(folder), error.value());
    return names;
  }

  absl::StatusOr<std::string> Read(const fs::path& path) override {
    ASSIGN_OR_RETURN(const int descriptor, Open(path, O_RDONLY));
    const absl::Cleanup closer = [&] { close(descriptor); };
    std::string bytes;
    for (std::array<char, 16384> buffer{};;) {
      const ssize_t count = read(descriptor, buffer.data(), buffer.size());
      if (count < 0) return SystemError(path);
      if (count == 0) return bytes;
      bytes.append(buffer.data(), count);
    }
  }

  absl::StatusOr<std::unique_ptr<File>> Create(const fs::path& path) override {
    return LocalFile::For(path, O_CREAT | O_EXCL);
  }

  absl::StatusOr<std::unique_ptr<File>> OpenPipeOrDevice(const fs::path& path) override {
    return LocalFile::For(path, 0);
  }

  absl::Status MakeFolder(const fs::path& path) override {
    return mkdir(Native(path), 0777) == 0 || errno == EEXIST ? absl::OkStatus() : SystemError(path);
  }

  absl::Status Rename(const fs::path& from, const fs::path& to) override {
    // A disk that has no permissions may refuse, which is no harm.
    if (struct stat old{}; lstat(to.c_str(), &old) == 0 && S_ISREG(old.st_mode))
      chmod(from.c_str(), old.st_mode & ACCESSPERMS);
    return Checked(std::rename(from.c_str(), to.c_str()), to);
  }

  absl::Status Remove(const fs::path& path) override {
    return Checked(std::remove(path.c_str()), path);
  }

  absl::Status Flush(const std::vector<fs::path>& paths) override {
    // Each fsync waits for the device. One syncfs waits once, but for others' files too.
    constexpr size_t kMostOneByOne = 64;
    const bool at_once = paths.size() > kMostOneByOne;
    for (const fs::path& path : paths) {
      ASSIGN_OR_RETURN(const int descriptor, Open(path, O_RDONLY));
      const absl::Cleanup closer = [&] { close(descriptor); };
      if (at_once) return Checked(syncfs(descriptor), path);
      // EINVAL is from a disk that has no way to flush a folder.
      if (fsync(descriptor) != 0 && errno != EINVAL) return SystemError(Native(path));
    }
    return absl::OkStatus();
  }

  absl::Status SetLabel(const fs::path& path, const std::string& label) override {
    return Checked(lsetxattr(path.c_str(), kLabelAttribute, label.data(), label.size(), 0), path);
  }

  std::string LabelOf(const fs::path& path) override {
    std::array<char, 128> label{};
    const ssize_t size = lgetxattr(path.c_str(), kLabelAttribute, label.data(), label.size());
    return {label.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
  }

  // The lock is on the folder itself, so it leaves no file for git to see.
  absl::StatusOr<Lock> LockFolder(const fs::path& folder, bool wait) override {
    ASSIGN_OR_RETURN(const int descriptor, Open(folder, O_RDONLY | O_DIRECTORY));
    Lock lock(this, [descriptor](void* /*unused*/) { close(descriptor); });
    RETURN_IF_ERROR(Checked(flock(descriptor, LOCK_EX | (wait ? 0 : LOCK_NB)), folder));
    return lock;
  }
};

}  // namespace

FileSystem& LocalDisk() {
  static Local disk;
  return disk;
}

}  // namespace frameproof
