#pragma once

#include <functional>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "clients/files/local_files.h"

namespace frameproof {

// The PNGs of one commit, and the files that may be suites. Paths are from the top of the
// repository.
class GitTree {
 public:
  // The checkout's own, or a submodule.
  struct Repository {
    fs::path folder;
    std::string commit;
    // Where Git LFS keeps what it has fetched.
    fs::path large_files;
  };

  struct File {
    std::string object;
    const Repository* repository;
  };

  // Reads a submodule only if it holds, or lies in, one of the folders `needed`.
  absl::Status Read(const fs::path& top, const std::string& commit,
                    const std::vector<fs::path>& needed);

  // Without the links.
  const std::map<std::string, File>& files() const { return files_; }

  // The files below a folder, by their paths within it. As ListFiles does, it follows links and
  // leaves out what is hidden.
  std::map<std::string, const File*> List(const fs::path& folder) const;

  // Gives `take` the bytes of each file that isn't null, with one git process for each repository.
  absl::Status ReadEach(
      const std::vector<const File*>& files,
      const std::function<absl::Status(size_t index, std::string bytes)>& take) const;

 private:
  absl::Status Add(const fs::path& folder, const std::string& prefix, const std::string& commit,
                   const std::vector<fs::path>& needed);
  fs::path Resolve(const fs::path& path, int& links_left) const;
  void List(const fs::path& path, const fs::path& name, int& links_left,
            std::map<std::string, const File*>& found) const;

  std::list<Repository> repositories_;
  std::map<std::string, File> files_;
  // Their targets, by their paths.
  std::map<std::string, std::string> links_;
};

// The SHA-256 that a Git LFS pointer gives, or "" for any other file.
std::string LargeFileHash(absl::string_view bytes);

// The file that has this hash. The error says how to fetch it.
absl::StatusOr<Bytes> ReadLargeFile(const GitTree::Repository& repository, const std::string& hash);

}  // namespace frameproof
