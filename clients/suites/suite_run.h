#pragma once

#include "clients/suites/reports/report_folder.h"
#include "clients/suites/run_options.h"
#include "clients/suites/suite_search.h"

namespace frameproof {

// Runs suites' cases, and writes no golden. A case that can't be run is part of the report; an
// error means that nothing could be.
absl::StatusOr<pb::Report> RunSuites(const FoundSuites& suites, const RunOptions& options,
                                     const ReportFolder& out);

}  // namespace frameproof
