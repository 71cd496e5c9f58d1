#include "clients/files/local_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/frame_file.h"

namespace frameproof {
namespace {

// A project that was made on Windows or a Mac may spell a name in a way that only worked there.
absl::Status NotFound(const fs::path& path) {
  constexpr int kMostLookedAt = 500;
  const std::string missing =
      absl::StrCat(path.native(), ": ", std::generic_category().message(ENOENT));
  if (std::ranges::any_of(path.native(), absl::ascii_iscntrl) ||
      absl::StrContains(path.native(), '\\'))
    return Invalid(missing, "; write / in paths, since \\ starts an escape");
  const std::string wanted = FoldedName(path.filename().native());
  std::error_code error;
  fs::directory_iterator entry(path.parent_path() / ".", error);
  for (int i = 0; !error && entry != fs::directory_iterator() && i < kMostLookedAt;
       ++i, entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name != path.filename() && IsUtf8(name) && FoldedName(name) == wanted)
      return Invalid(missing, "; \"", name,
                     "\" differs only in case, or in how an accent is spelt");
  }
  return Invalid(missing);
}

}  // namespace

InputFiles& FilesRead() {
  static InputFiles files;
  return files;
}

absl::StatusOr<Bytes> ReadFile(const std::string& path, int64_t limit) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return errno == ENOENT ? NotFound(path) : SystemError(path);
  const absl::Cleanup closer = [&] { close(descriptor); };
  struct stat info{};
  if (fstat(descriptor, &info) != 0) return SystemError(path);
  FilesRead().Add({info.st_dev, info.st_ino});
  std::string bytes;
  // A pipe has no size to go by.
  for (int64_t room = info.st_size + 1, used = 0; std::max<int64_t>(used, info.st_size) <= limit;) {
    if (used == room) room = 2 * room + 4096;
    bytes.resize(room);
    const ssize_t count = read(descriptor, bytes.data() + used, room - used);
    if (count < 0) return SystemError(path);
    used += count;
    if (count > 0 && used != info.st_size) continue;
    bytes.resize(used);
    return std::make_shared<const std::string>(std::move(bytes));
  }
  return Invalid(path, ": it is past the limit of ", limit >> 20, " MiB");
}

absl::StatusOr<std::string> FindOnlyMatch(const std::string& pattern) {
  const fs::path start = pattern.substr(0, pattern.rfind('*'));
  const std::string end_of_name = pattern.substr(pattern.rfind('*') + 1);
  std::vector<std::string> found;
  std::error_code error;
  for (fs::directory_iterator entry(start.parent_path() / ".", error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with(start.filename().native()) && HasExtension(name, end_of_name))
      found.push_back(start.parent_path() / name);
  }
  if (found.size() == 1) return found[0];
  return Invalid(pattern, found.empty() ? ": no file matches" : ": several files match");
}

absl::StatusOr<MessageFile> ReadMessage(const std::string& path, google::protobuf::Message& out,
                                        int64_t limit) {
  ASSIGN_OR_RETURN(Bytes text, ReadFile(path, limit));
  return MessageFile::Parse(path, std::move(text), out);
}

absl::Status ReadFrameAt(const std::string& path, Image& out) {
  ASSIGN_OR_RETURN(const Bytes file, ReadFile(path));
  return At(path, ReadFrame(path, *file, Fidelity::kExact, out));
}

absl::StatusOr<std::unique_ptr<OutputFile>> OpenOutput(const fs::path& path) {
  // A link such as /dev/stdout leads to a pipe that has no path.
  std::error_code absent;
  return OutputFile::Open(LocalDisk(), FilesRead(),
                          fs::is_other(path, absent) ? path : LinkChain(path).back());
}

absl::Status WriteOutput(const fs::path& path, absl::string_view bytes) {
  ASSIGN_OR_RETURN(const std::unique_ptr<OutputFile> file, OpenOutput(path));
  RETURN_IF_ERROR(file->Append(bytes));
  return file->Commit();
}

absl::StatusOr<std::vector<std::string>> ListFiles(const fs::path& folder,
                                                   const LeftOut& left_out) {
  std::vector<std::string> paths;
  if (!Exists(folder)) return paths;
  std::error_code error;
  const size_t prefix = (folder / "").native().size();
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::follow_directory_symlink, error),
       end;
       !error && entry != end; entry.increment(error)) {
    std::error_code broken_link;
    if (entry.depth() > limits::kNesting)
      return Invalid(entry->path().native(), ": folders nest too deep");
    std::string path = entry->path().native().substr(prefix);
    const bool is_folder = entry->is_directory(broken_link);
    if (left_out(path, is_folder)) {
      entry.disable_recursion_pending();
    } else if (!is_folder) {
      paths.push_back(std::move(path));
    }
  }
  if (error) return SystemError(folder, error.value());
  std::ranges::sort(paths);
  return paths;
}

bool IsFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool Exists(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type() != fs::file_type::not_found;
}

fs::path RealPath(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute("." / path, error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  return error ? absolute : real;
}

std::string FromHere(const fs::path& path) {
  std::error_code ignored;
  const fs::path normal = path.lexically_normal();
  const fs::path relative = normal.lexically_relative(fs::current_path(ignored));
  return normal.is_absolute() && !relative.empty() && *relative.begin() != ".." ? relative : normal;
}

fs::path PlaceOf(const fs::path& path) { return RealPath(path.parent_path()) / path.filename(); }

std::vector<fs::path> LinkChain(const fs::path& path) {
  // Linux follows no more.
  constexpr size_t kMostLinks = 40;
  std::vector<fs::path> chain = {path};
  for (std::error_code no_link; chain.size() <= kMostLinks;) {
    const fs::path target = fs::read_symlink(chain.back(), no_link);
    if (no_link) break;
    chain.push_back(chain.back().parent_path() / target);
  }
  return chain;
}

bool IsWithin(const fs::path& path, const fs::path& place) {
  return (RealPath(path) / "").native().starts_with((RealPath(place) / "").native());
}

bool ChangeTogether(const fs::path& first, const fs::path& second) {
  std::error_code absent;
  // Resolving a path costs a system call for each of its parts, so that goes last.
  return fs::equivalent(first, second, absent) &&
         ((fs::status(first, absent).permissions() & fs::perms::owner_write) != fs::perms::none ||
          RealPath(first) == RealPath(second));
}

bool HasExtension(absl::string_view path, absl::string_view extension) {
  return absl::EndsWithIgnoreCase(path, extension);
}

std::string Beside(const fs::path& referrer, const std::string& path) {
  return path.empty() ? path : ResolveName(referrer.native(), path);
}

}  // namespace frameproof
