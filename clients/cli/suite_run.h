#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clients/cli/commands.h"
#include "clients/cli/report_folder.h"
#include "clients/cli/suite_search.h"

namespace frameproof {

struct RunOptions {
  // Says whether to run a case, by its name. Null runs them all.
  std::function<bool(const std::string& name)> wanted;
  // From 1. Both are 0 for a whole run.
  int shard = 0;
  int shard_count = 0;
  std::optional<int64_t> only_frame;
  // Whether to run the cases that have no goldens.
  bool sweeps = true;
  // Records what each frame that passed was, for publishing.
  bool digests = false;
};

// Runs suites' cases, and writes no golden. A case that can't be run is part of the report; an
// error means that nothing could be.
absl::StatusOr<pb::Report> RunSuites(const FoundSuites& suites, const SuiteFlags& flags,
                                     const RunOptions& options, const ReportFolder& out);

}  // namespace frameproof
