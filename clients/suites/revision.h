#pragma once

#include <optional>
#include <string>

#include "clients/files/local_files.h"

namespace frameproof {

// What a run tested. A part that is unknown is empty, or 0.
struct Revision {
  std::string project;
  std::string branch;
  // Of a pull request, this is its head, and not a temporary merge that is checked out.
  std::string commit;
  std::string base_branch;
  int32_t pull_request = 0;
};

// Fills in the unknown parts from what the CI system says, or else git. `base` is the ref that the
// run was compared with, or "". With one, git's commit ends in "-dirty" if it isn't what was
// checked.
Revision Complete(Revision given, const std::optional<fs::path>& checkout, const std::string& base);

// The commit that is checked out, as the CI system or else git says; or "".
std::string CurrentCommit();

}  // namespace frameproof
