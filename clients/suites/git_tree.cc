#include "clients/suites/git_tree.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clients/suites/git.h"
#include "renderer/base/sha256.h"
#include "renderer/formats/png/png_chunks.h"

namespace frameproof {
namespace {

constexpr absl::string_view kLinkMode = "120000";
constexpr absl::string_view kSubmoduleMode = "160000";
// Linux follows no more in one path.
constexpr int kMostLinks = 40;

// One answer of `git cat-file --batch`: "OBJECT blob SIZE", the bytes, and a line end.
absl::StatusOr<std::string> ReadBlob(FILE* output) {
  const std::string header = ReadUntil(output, '\n').value_or("");
  const std::vector<absl::string_view> words = absl::StrSplit(header, ' ');
  int64_t size = 0;
  if (words.size() != 3 || !absl::SimpleAtoi(words[2], &size))
    return Invalid("git can't read an object: ", header);
  RETURN_IF_ERROR(CheckRange("the size of object " + header, size, 0, limits::kFileBytes));
  std::string bytes(size + 1, '\0');
  if (std::fread(bytes.data(), bytes.size(), 1, output) != 1)
    return Invalid("git's output ends within object ", words[0]);
  bytes.pop_back();
  return bytes;
}

absl::StatusOr<fs::path> LargeFileFolder(const fs::path& repository) {
  ASSIGN_OR_RETURN(const std::string git, AskGit(repository, {"rev-parse", "--git-common-dir"}));
  ASSIGN_OR_RETURN(const std::string storage,
                   AskGit(repository, {"config", "--default=lfs", "lfs.storage"}));
  return repository / git / storage / "objects";
}

template <typename Value>
auto Below(const std::map<std::string, Value>& paths, const std::string& folder) {
  // '0' follows '/'.
  return std::pair(paths.lower_bound(folder + '/'), paths.lower_bound(folder + '0'));
}

}  // namespace

absl::Status GitTree::Read(const fs::path& top, const std::string& commit,
                           const std::vector<fs::path>& needed) {
  return Add(top, "", commit, needed);
}

absl::Status GitTree::Add(const fs::path& folder, const std::string& prefix,
                          const std::string& commit, const std::vector<fs::path>& needed) {
  ASSIGN_OR_RETURN(const fs::path large_files, LargeFileFolder(folder));
  const Repository* repository =
      &repositories_.emplace_back(Repository{folder, commit, large_files});
  std::map<std::string, File> links;
  std::map<std::string, std::string> submodules;
  RETURN_IF_ERROR(RunGit(folder, {"ls-tree", "-r", "-z", commit}, "", [&](FILE* output) {
    // Each is "MODE TYPE OBJECT\tPATH".
    while (const std::optional<std::string> entry = ReadUntil(output, '\0')) {
      const size_t tab = entry->find('\t');
      const size_t start = entry->rfind(' ', tab) + 1;
      const File file{entry->substr(start, tab - start), repository};
      const std::string path = entry->substr(tab + 1);
      if (absl::StartsWith(*entry, kLinkMode)) {
        links[prefix + path] = file;
      } else if (absl::StartsWith(*entry, kSubmoduleMode)) {
        submodules[path] = file.object;
      } else if (HasExtension(path, ".png") || HasExtension(path, ".txtpb") ||
                 HasExtension(path, ".json")) {
        files_[prefix + path] = file;
      }
    }
    return absl::OkStatus();
  }));

  std::vector<const File*> link_files;
  std::vector<std::string*> targets;
  for (const auto& [path, file] : links) {
    link_files.push_back(&file);
    targets.push_back(&links_[path]);
  }
  RETURN_IF_ERROR(ReadEach(link_files, [&](size_t i, std::string target) {
    *targets[i] = std::move(target);
    return absl::OkStatus();
  }));

  for (const auto& [path, its_commit] : submodules) {
    const fs::path place = folder / path;
    const auto overlaps = [&](const fs::path& other) {
      return IsWithin(other, place) || IsWithin(place, other);
    };
    if (!Exists(place / ".git") || std::ranges::none_of(needed, overlaps)) continue;
    if (!AskGit(place, {"cat-file", "-e", its_commit}).ok()) {
      return Invalid("the submodule ", prefix, path, " lacks the merge base's goldens; in it, run ",
                     "`git fetch origin ", its_commit, "`");
    }
    RETURN_IF_ERROR(Add(place, absl::StrCat(prefix, path, "/"), its_commit, needed));
  }
  return absl::OkStatus();
}

fs::path GitTree::Resolve(const fs::path& path, int& links_left) const {
  fs::path real;
  for (const fs::path& part : path) {
    if (part.empty() || part == ".") continue;
    const bool goes_up = part == ".." && !real.empty() && real.filename() != "..";
    real = goes_up ? real.parent_path() : real / part;
    const auto link = links_.find(real);
    if (link != links_.end() && --links_left >= 0)
      real = Resolve(real.parent_path() / link->second, links_left);
  }
  return real;
}

std::map<std::string, const GitTree::File*> GitTree::List(const fs::path& folder) const {
  std::map<std::string, const File*> found;
  // Links may form a loop.
  int links_left = kMostLinks + static_cast<int>(links_.size());
  List(folder, "", links_left, found);
  std::erase_if(found, [](const auto& file) { return absl::StrContains("/" + file.first, "/."); });
  return found;
}

void GitTree::List(const fs::path& path, const fs::path& name, int& links_left,
                   std::map<std::string, const File*>& found) const {
  int links_in_path = kMostLinks;
  const std::string real = Resolve(path, links_in_path);
  if (const auto file = files_.find(real); file != files_.end()) found[name] = &file->second;
  for (auto [file, end] = Below(files_, real); file != end; ++file)
    found[name / file->first.substr(real.size() + 1)] = &file->second;
  for (auto [link, end] = Below(links_, real); link != end && --links_left >= 0; ++link)
    List(link->first, name / link->first.substr(real.size() + 1), links_left, found);
}

absl::Status GitTree::ReadEach(
    const std::vector<const File*>& files,
    const std::function<absl::Status(size_t index, std::string bytes)>& take) const {
  for (const Repository& repository : repositories_) {
    std::vector<size_t> indices;
    std::string objects;
    for (size_t i = 0; i < files.size(); ++i) {
      if (files[i] == nullptr || files[i]->repository != &repository) continue;
      indices.push_back(i);
      absl::StrAppend(&objects, files[i]->object, "\n");
    }
    if (indices.empty()) continue;
    const auto read = [&](FILE* output) -> absl::Status {
      for (const size_t index : indices) {
        ASSIGN_OR_RETURN(std::string bytes, ReadBlob(output));
        RETURN_IF_ERROR(take(index, std::move(bytes)));
      }
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(RunGit(repository.folder, {"cat-file", "--batch", "--buffer"}, objects, read));
  }
  return absl::OkStatus();
}

std::string LargeFileHash(absl::string_view bytes) {
  constexpr absl::string_view kKey = "\noid sha256:";
  if (!absl::StartsWith(bytes, kGitLfsPointerStart) || !absl::StrContains(bytes, kKey)) return "";
  const std::string hash(bytes.substr(bytes.find(kKey) + kKey.size(), 64));
  return IsSha256(hash) ? hash : "";
}

absl::StatusOr<Bytes> ReadLargeFile(const GitTree::Repository& repository,
                                    const std::string& hash) {
  const fs::path path = repository.large_files / hash.substr(0, 2) / hash.substr(2, 2) / hash;
  if (Exists(path)) return ReadFile(path);
  return Invalid("the merge base's copy is in Git LFS, and hasn't been fetched; run ",
                 "`git lfs fetch origin ", repository.commit, "` in ", repository.folder.native());
}

}  // namespace frameproof
