#pragma once

#include <string>
#include "clients/cpp/remote_history.h"
#include "clients/suites/reports/report_folder.h"
#include "clients/suites/revision.h"

namespace frameproof {

// Stores a concluded report, whose images are in `folder`. Gives the report its run's
// number and link. `given` and `base` are as for Complete.
absl::Status Publish(const RemoteHistory& history, const Revision& given, const std::string& base,
                     const ReportFolder& folder, pb::Report& report);

}  // namespace frameproof
