#include "server/reports/report.h"

#include "server/reports/groups.h"

namespace frameproof {
namespace {

void Count(pb::Verdict verdict, pb::Totals& totals) {
  switch (verdict) {
    case pb::PASSED:
      return totals.set_passed(totals.passed() + 1);
    case pb::CHANGED:
      return totals.set_changed(totals.changed() + 1);
    case pb::NEW:
      return totals.set_new_(totals.new_() + 1);
    case pb::OBSOLETE:
      return totals.set_obsolete(totals.obsolete() + 1);
    default:
      return totals.set_unreadable(totals.unreadable() + 1);
  }
}

}  // namespace

void Conclude(pb::Report& report) {
  report.set_version(kReportVersion);
  auto& cases = *report.mutable_cases();
  std::sort(cases.pointer_begin(), cases.pointer_end(),
            [](const pb::CaseReport* a, const pb::CaseReport* b) {
              return std::tie(a->suite(), a->name()) < std::tie(b->suite(), b->name());
            });
  report.clear_totals();
  pb::Totals& totals = *report.mutable_totals();
  for (const pb::CaseReport& test : cases) AddToTotals(test, totals);
  report.set_passed(AllPassed(totals));
  GroupChanges(report);
}

void AddToTotals(const pb::CaseReport& test, pb::Totals& totals) {
  bool unsettled = !test.error().empty();
  for (const pb::FrameReport& frame : test.frames()) Count(frame.comparison().verdict(), totals);
  for (const pb::ClaimReport& claim : test.claims()) {
    totals.set_claims_passed(totals.claims_passed() + claim.result().passed());
    totals.set_claims_failed(totals.claims_failed() + !claim.result().passed());
    unsettled |= claim.result().unreadable();
  }
  totals.set_errors(totals.errors() + unsettled);
}

bool HasErrors(const pb::Totals& totals) { return totals.errors() + totals.unreadable() > 0; }

bool AllPassed(const pb::Totals& totals) {
  return !HasErrors(totals) &&
         totals.changed() + totals.new_() + totals.obsolete() + totals.claims_failed() == 0;
}

absl::Status CheckPrunable(const pb::Report& report) {
  if (!report.complete()) return Invalid("the run was filtered or sharded");
  const pb::Totals& totals = report.totals();
  if (HasErrors(totals) || totals.claims_failed() > 0) {
    return Invalid("the run had errors, unreadable files or failed claims");
  }
  if (totals.passed() + totals.changed() + totals.new_() + totals.claims_passed() == 0)
    return Invalid("the run was empty");
  return absl::OkStatus();
}

bool IsReviewable(const pb::FrameReport& frame) {
  const pb::Verdict verdict = frame.comparison().verdict();
  return verdict == pb::CHANGED || verdict == pb::NEW || verdict == pb::OBSOLETE;
}

std::string FullName(const pb::CaseReport& test, const pb::FrameReport& frame) {
  return absl::StrCat(test.name(), "/", frame.name());
}

void ForEachImage(pb::CaseReport& test, const std::function<void(std::string& image)>& visit) {
  for (auto* frames : {test.mutable_frames(), test.mutable_base_changes()}) {
    for (pb::FrameReport& frame : *frames) {
      if (!frame.actual_image().empty()) visit(*frame.mutable_actual_image());
      if (!frame.golden_image().empty()) visit(*frame.mutable_golden_image());
      if (!frame.diff_image().empty()) visit(*frame.mutable_diff_image());
    }
  }
  for (pb::ClaimReport& claim : *test.mutable_claims()) {
    if (!claim.frame_image().empty()) visit(*claim.mutable_frame_image());
    if (!claim.earlier_image().empty()) visit(*claim.mutable_earlier_image());
    if (!claim.diff_image().empty()) visit(*claim.mutable_diff_image());
  }
}

}  // namespace frameproof
