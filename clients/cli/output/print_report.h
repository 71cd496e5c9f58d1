#pragma once

#include <string>
#include "clients/cli/output/exit.h"
#include "clients/cpp/server_options.h"
#include "server/reports/report.h"

namespace frameproof {

Exit ExitFor(const pb::Report& report);

// `out` is the folder that has the report's pictures, if there is one. `selection` is the
// arguments that chose the run's cases, so that approving takes no others. `history` is the daemon
// that has the run, if it was published.
void PrintReport(const pb::Report& report, const std::string& out, const std::string& selection,
                 const ServerOptions& history);

}  // namespace frameproof
