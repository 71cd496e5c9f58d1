#pragma once

#include <map>
#include <set>
#include <string>

#include "clients/suites/suite.h"

// The files that suites read.
namespace frameproof {

// Lists the files of cases: scenes, scripts, assets and what they name, captured frames, palettes
// and tables. It loads each scene's assets once.
class CaseInputs {
 public:
  // Returns the paths of its goldens, which are not among `paths`; or why the case can't be run,
  // having added what it can. What a `command` writes is no input, and names no golden yet.
  absl::StatusOr<std::vector<std::string>> Add(const Suite& suite, int index);

  const std::set<std::string>& paths() const { return paths_; }

 private:
  std::set<std::string> paths_;
  std::set<std::string> scenes_;
};

// A hash of a file's bytes, with a text's line ends made LF; or, for a path that ends in
// a slash, of the names of the PNGs below it. "" if the file can't be read.
std::string HashOfInput(const std::string& path);

// The goldens and inputs of some suites as they are now, under any of their names.
class FilesInUse {
 public:
  // Whether the run in question has said which frames a suite's captures have.
  enum Standing : uint8_t { kWasRun, kWasNotRun };

  // A suite or a case whose frames can't be known is taken to use all of its goldens. Only the
  // first call for a suite counts.
  void Add(const std::string& suite, Standing standing);

  // A suite that uses the file, or "".
  std::string UserOf(const fs::path& path) const;
  // A suite that reads the file as something other than a golden, or "".
  std::string ReaderOf(const fs::path& path) const;

 private:
  void Note(const fs::path& path, const std::string& suite);
  void NoteAllIn(const fs::path& folder, const std::string& suite);

  std::set<std::string> suites_;
  std::map<fs::path, std::string> users_;
  std::map<fs::path, std::string> readers_;
};

}  // namespace frameproof
