#pragma once

#include <string>
#include <vector>
#include "clients/cpp/remote_history.h"
#include "clients/suites/run_options.h"

// Makes a run's new and changed frames the goldens. An error means that nothing was written; a
// problem with one golden is part of the result, and doesn't stop the others.
namespace frameproof {

struct ApprovalOptions {
  // Takes only the frames of these suites, or of the suites below these folders. Empty takes all.
  // For the report of a `diff`, it is the folder of goldens.
  std::vector<std::string> suites;
  // Takes only these cases or frames; see filters.h.
  std::vector<std::string> filters;
  // Takes only the frames of the groups with these ids. Empty takes all.
  std::vector<std::string> groups;
  // If set, the run must be of this variant.
  std::string variant;
  // Removes obsolete goldens too, if the run was complete and sound.
  bool prune = false;
  bool dry_run = false;
};

struct ApprovalResult {
  pb::Approval changes;
  // Obsolete goldens that were not pruned.
  int64_t obsolete_left = 0;
  // Frames of a stored run that nobody accepted.
  int64_t unaccepted = 0;
  // Whether any of the problems is an error, rather than a conflict over a golden.
  bool has_errors = false;
};

// Runs the suites that FindSuites finds for `suites`, and approves what they draw.
absl::StatusOr<ApprovalResult> RunAndApprove(const std::vector<std::string>& suites, RunOptions run,
                                             const ApprovalOptions& options);

// Approves from a run's output folder. Unless it is empty, `expected_hash` must be its ChangesHash.
absl::StatusOr<ApprovalResult> ApproveFolder(const std::string& folder,
                                             const std::string& expected_hash,
                                             const ApprovalOptions& options);

// Approves the frames that reviewers accepted.
absl::StatusOr<ApprovalResult> ApproveStoredRun(const RemoteHistory& history, int32_t run,
                                                const ApprovalOptions& options);

}  // namespace frameproof
