#pragma once

#include <functional>
#include <string>

#include "frameproof/v1/suite.pb.h"
#include "renderer/scene/proto_geometry.h"

// What the command line and the history both know of a run's report.
namespace frameproof {

inline constexpr int kReportVersion = 1;

// Sorts the cases, and fills in the totals, the verdict and the groups.
void Conclude(pb::Report& report);
void AddToTotals(const pb::CaseReport& test, pb::Totals& totals);
bool HasErrors(const pb::Totals& totals);
bool AllPassed(const pb::Totals& totals);

// An error, with the reason, unless the run is enough to tell that a golden is obsolete.
absl::Status CheckPrunable(const pb::Report& report);

// Whether accepting it would change a golden.
bool IsReviewable(const pb::FrameReport& frame);
// "CASE/FRAME".
std::string FullName(const pb::CaseReport& test, const pb::FrameReport& frame);

// Visits each of the case's references to a picture, so that the caller can read or rewrite it.
void ForEachImage(pb::CaseReport& test, const std::function<void(std::string& image)>& visit);

}  // namespace frameproof
