#pragma once

#include <string>
#include <vector>

#include "clients/suites/reports/report_folder.h"
#include "clients/suites/run_options.h"
#include "clients/suites/suite_search.h"

// Finds the goldens that a branch changed, added or removed.
namespace frameproof {

// The last commit that HEAD shares with the branch that it is to be merged into. If HEAD is a pull
// request's temporary merge, that is the commit it was merged with.
struct MergeBase {
  // Errors say what to fetch.
  static absl::StatusOr<MergeBase> Find(const std::string& ref, const FoundSuites& suites);

  fs::path top;
  std::string commit;
};

// Compares the goldens on disk with the merge base's, and adds the differences to `report`. That is
// the report of RunSuites on `suites`, which FindSuites found for `paths`; a suite that was deleted
// counts if it lay below one of them.
absl::Status AddBaseChanges(const MergeBase& base, const std::vector<std::string>& paths,
                            const FoundSuites& suites, const RunOptions& options,
                            const ReportFolder& out, pb::Report& report);

}  // namespace frameproof
