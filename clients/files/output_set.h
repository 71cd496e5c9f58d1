#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "clients/files/input_files.h"

namespace frameproof {

// Files that we write together into a folder, which may hold a user's files too: a report, or a
// pan's frames. They gather in a hidden folder, and Commit puts them in place of the earlier set.
//
// A file is ours only if we recorded its mark, a hash of its name and bytes. So one that a user has
// edited is theirs. Names are paths within the folder, and links there are never followed.
class OutputSet {
 public:
  struct Options {
    // Whether the set could have a file of this name, or, if it ends in a slash, such a folder.
    std::function<bool(const std::string& name)> may_have;
    // The file that lists the marks. Unless `always_list`, it is written only where the disk can't
    // keep them as the files' labels.
    std::string list;
    bool always_list = false;
    // If set, this file is there only while a whole set is, even after a power cut. Without it,
    // nothing is flushed.
    std::string keystone;
    // Knows a file of ours by its bytes, in a folder that has no list. May be null.
    std::function<bool(const std::string& name, const std::string& bytes)> recognizes;
  };

  // Makes the folder, and clears what a killed run left unfinished there.
  static absl::StatusOr<std::unique_ptr<OutputSet>> Open(FileSystem& disk, const InputFiles& inputs,
                                                         const fs::path& folder, Options options);
  OutputSet(const OutputSet&) = delete;
  OutputSet& operator=(const OutputSet&) = delete;
  // Drops what wasn't committed.
  ~OutputSet();

  // Where the added files can be read, by their names, until Commit.
  const fs::path& staged() const { return staged_; }

  // Tells early of a file that would stop Commit.
  absl::Status CheckReplaceable(const std::string& name) const;

  // Any thread may call it.
  absl::Status Add(const std::string& name, absl::string_view bytes);

  // Refuses to replace or remove an input, or to replace a file that isn't ours; one of those that
  // already has the right bytes is left as it is. After an error the earlier set is still there.
  // Later commits add to the first.
  absl::Status Commit();

 private:
  struct Found {
    FileSystem::Info info;
    // Empty unless it is a plain file.
    std::string mark;
    bool ours = false;
  };
  // Files by name, with their marks.
  using Marks = std::map<std::string, std::string>;

  OutputSet(FileSystem& disk, const InputFiles& inputs, fs::path folder, Options options);

  absl::Status ReadList();
  absl::StatusOr<Found> Examine(const std::string& name) const;
  absl::Status FindOurs(const std::string& prefix, Marks& ours) const;
  absl::Status MakeRoom(const Marks& earlier, std::vector<fs::path>& changed);
  absl::Status Record(const Marks& earlier, const std::vector<fs::path>& changed);
  absl::Status Exchange(const Marks& earlier);
  absl::Status Move(const fs::path& from, const fs::path& to);
  absl::Status Flush(const std::vector<fs::path>& paths) const;

  FileSystem& disk_;
  const InputFiles& inputs_;
  const fs::path folder_;
  const Options options_;
  const fs::path workspace_;
  const fs::path staged_;
  // Tells other runs that the workspace is in use.
  FileSystem::Lock workspace_lock_;
  std::set<std::string> listed_;
  std::unique_ptr<FileSystem::File> list_;
  bool committed_ = false;
  // This commit's, so far.
  std::vector<std::pair<fs::path, fs::path>> moves_;

  std::mutex mutex_;
  Marks added_;
  bool needs_list_;
};

// The error for a file or a folder that is in an output's way.
absl::Status NotOurs(const fs::path& path);

}  // namespace frameproof
