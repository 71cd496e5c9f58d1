#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "clients/files/local_files.h"

namespace frameproof {

// Matches a case's frames with the files in its folder of goldens, the variants' included.
class CaseGoldens {
 public:
  // Those that belong to a frame are taken out of `files`, which leaves the obsolete ones.
  CaseGoldens(fs::path folder, const std::string& variant, std::set<std::string>& files);

  // The path of the golden that the frame is held to, or "" if it has none.
  std::string Take(const std::string& frame);
  // Where a frame that has no golden would get one.
  std::string PathForNew(const std::string& frame) const;

  // For when another machine may have other frames. Call it once every frame has taken its golden.
  void SpareOtherVariants();

  void NotePassed(const std::string& golden);
  void NoteChanged(const std::string& frame);

  std::vector<std::string> Warnings() const;

 private:
  // `subfolder` is a variant's, or "" for the shared goldens.
  std::string TakeFrom(const fs::path& subfolder, const std::string& frame);

  fs::path folder_;
  std::string own_;
  std::set<std::string>& files_;
  // Each has the frames for which it keeps a golden.
  std::map<std::string, std::set<std::string>> others_;
  std::map<std::string, int64_t> changed_in_others_;
  std::map<std::string, std::vector<std::string>> spared_;
  int64_t repeats_ = 0;
};

}  // namespace frameproof
