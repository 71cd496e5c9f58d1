#pragma once

#include <string>

#include "clients/cli/commands.h"
#include "server/reports/report.h"

// A run's report, and the forms that it is written in.
namespace frameproof {

Exit ExitFor(const pb::Report& report);

// Stands for the frames that a report asks to have approved, and the goldens that they would
// replace.
std::string ChangesHash(const pb::Report& report);

// "suite: case".
std::string TitleOf(const pb::CaseReport& test);
// What is wrong with a frame, in words.
std::string TroubleOf(const pb::FrameReport& frame);
// "12 passed, 1 changed; 3 claims passed".
std::string SummaryOf(const pb::Totals& totals);

// `out` is the folder that has the report's pictures, if there is one. `selection` is the
// arguments that chose the run's cases, so that approving takes no others.
void PrintReport(const pb::Report& report, const std::string& out, const std::string& selection);
std::string ToJunit(const pb::Report& report);
std::string ToMarkdown(const pb::Report& report);
// One page that shows the report, and needs no daemon. It is for `folder`, whose pictures are still
// in `pictures`.
std::string ToHtml(const std::string& folder, const std::string& pictures, pb::Report report);

}  // namespace frameproof
