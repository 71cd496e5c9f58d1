#include "clients/cli/report.h"

#include "absl/strings/str_join.h"
#include "clients/cli/describe.h"
#include "clients/cli/files.h"
#include "clients/cli/flag_values.h"
#include "clients/cli/terminal.h"
#include "renderer/base/sha256.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

// Of each case. The report files have them all.
constexpr int kFramesPrinted = 8;

void PrintCase(const pb::CaseReport& test) {
  std::vector<std::string> lines;
  if (!test.error().empty()) lines.push_back("error: " + test.error());
  for (const std::string& warning : test.warnings()) lines.push_back("warning: " + warning);
  int64_t failed = 0;
  for (const pb::FrameReport& frame : test.frames()) {
    if (frame.comparison().verdict() == pb::PASSED || ++failed > kFramesPrinted) continue;
    lines.push_back(absl::StrCat(Describe(frame.comparison().verdict()), " ", frame.name(), ": ",
                                 TroubleOf(frame)));
  }
  if (failed > kFramesPrinted)
    lines.push_back(absl::StrCat("and ", Counted(failed - kFramesPrinted, "more frame")));
  for (const pb::ClaimReport& claim : test.claims()) {
    const char* indent = "";
    for (const std::string& line : Describe(claim.result()))
      lines.push_back(std::exchange(indent, "  ") + line);
    if (!claim.reproduce().empty()) lines.push_back("  to see it again: " + claim.reproduce());
  }
  if (lines.empty()) return;
  Print(TitleOf(test));
  for (const std::string& line : lines) Print("  ", line);
}

}  // namespace

Exit ExitFor(const pb::Report& report) {
  if (HasErrors(report.totals())) return Exit::kError;
  return AllPassed(report.totals()) ? Exit::kHolds : Exit::kDiffers;
}

std::string ChangesHash(const pb::Report& report) {
  std::string changes;
  for (const pb::CaseReport& test : report.cases()) {
    for (const pb::FrameReport& frame : test.frames()) {
      if (!IsReviewable(frame)) continue;
      absl::StrAppend(&changes, frame.golden(), "\n", frame.comparison().before_digest(), " ",
                      frame.comparison().after_digest(), "\n");
    }
  }
  return Sha256(changes).substr(0, 16);
}

std::string TitleOf(const pb::CaseReport& test) {
  return absl::StrCat(test.suite(), test.suite().empty() || test.name().empty() ? "" : ": ",
                      test.name());
}

std::string TroubleOf(const pb::FrameReport& frame) {
  switch (frame.comparison().verdict()) {
    case pb::CHANGED:
      return Describe(frame.comparison().difference());
    case pb::NEW:
      return "it has no golden";
    case pb::OBSOLETE:
      return "no frame has this golden";
    default:
      return frame.comparison().error();
  }
}

std::string SummaryOf(const pb::Totals& totals) {
  const auto listed = [](absl::string_view title,
                         std::initializer_list<std::pair<int, const char*>> counts) {
    std::vector<std::string> parts;
    for (const auto& [count, word] : counts) {
      if (count > 0) parts.push_back(absl::StrCat(Grouped(count), " ", word));
    }
    return parts.empty() ? "" : absl::StrCat(title, absl::StrJoin(parts, ", "));
  };
  std::vector<std::string> parts = {
      listed("frames: ", {{totals.passed(), "passed"},
                          {totals.changed(), "changed"},
                          {totals.new_(), "new"},
                          {totals.obsolete(), "obsolete"},
                          {totals.unreadable(), "unreadable"}}),
      listed("claims: ", {{totals.claims_passed(), "passed"}, {totals.claims_failed(), "failed"}}),
      listed("cases: ", {{totals.errors(), "with errors"}})};
  std::erase(parts, "");
  return parts.empty() ? "this shard has no cases" : absl::StrJoin(parts, "; ");
}

void PrintReport(const pb::Report& report, const std::string& out, const std::string& selection) {
  std::ranges::for_each(report.cases(), PrintCase);
  const pb::Totals& totals = report.totals();
  const bool has_suites = !report.cases().empty() && !report.cases(0).suite().empty();
  if (!report.passed() && !out.empty())
    Print("To see the pictures, open ", (fs::path(out) / "report.html").native());
  if (has_suites && totals.changed() + totals.new_() + totals.obsolete() > 0) {
    Print(totals.claims_failed() > 0 ? "Approving mends no claim, so see to those first. " : "",
          "If the frames are right, run: frameproof approve",
          out.empty() ? selection : " --from " + ShellWord(out),
          totals.obsolete() > 0 && report.complete() ? " --prune" : "");
  }
  if (report.run() != 0)
    Print("Published as run ", report.run(), report.url().empty() ? "." : ": ", report.url());
  Print(report.passed() ? "PASSED. " : "FAILED. ", SummaryOf(totals));
}

}  // namespace frameproof
