#pragma once

#include <functional>
#include <set>
#include <string>
#include "clients/cpp/backend.h"
#include "clients/suites/reports/report_folder.h"
#include "clients/suites/run_options.h"
#include "clients/suites/suite.h"

namespace frameproof {

// What the cases of one run share.
struct CaseContext {
  const RunOptions& options;
  // The one that `options.server` names.
  Backend& backend;
  const ReportFolder& out;
  // Told how many more frames are done. Any thread may call it.
  std::function<void(int64_t frames)> on_frames;
};

// Runs one case, its `command` first, and adds its frames, claims and warnings to `report`, which
// already names it.
// `goldens` lists the files in the case's folder; those that belong to its frames are taken out.
absl::Status RunCase(const Suite& suite, int index, const CaseContext& context,
                     std::set<std::string>& goldens, pb::CaseReport& report);

}  // namespace frameproof
