#include "clients/cli/output/print_report.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "clients/cli/output/terminal.h"
#include "clients/files/local_files.h"
#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/reports/group_lines.h"
#include "clients/suites/reports/shell_word.h"
#include "clients/suites/reports/wording.h"
#include "renderer/base/words.h"
#include "server/checks/compare/blind_tolerance.h"

namespace frameproof {
namespace {

// Of each case. The report files have them all.
constexpr int kFramesPrinted = 8;
constexpr size_t kGroupsPrinted = 20;

void PrintCase(const pb::CaseReport& test) {
  std::vector<std::string> lines;
  if (!test.error().empty()) lines.push_back("error: " + test.error());
  for (const std::string& warning : test.warnings()) lines.push_back("warning: " + warning);
  int64_t failed = 0;
  for (const pb::FrameReport& frame : test.frames()) {
    if (frame.comparison().verdict() == pb::PASSED || ++failed > kFramesPrinted) continue;
    lines.push_back(absl::StrCat(VerdictName(frame.comparison().verdict()), " ", frame.name(), ": ",
                                 TroubleOf(frame)));
  }
  if (failed > kFramesPrinted)
    lines.push_back(absl::StrCat("and ", Counted(failed - kFramesPrinted, "more frame")));
  for (int i = 0; i < std::min(test.base_changes_size(), kFramesPrinted); ++i) {
    const pb::FrameReport& change = test.base_changes(i);
    lines.push_back(
        absl::StrCat("golden ", BaseChangeFile(change), " ", BaseChangeInWords(change)));
  }
  if (test.base_changes_size() > kFramesPrinted)
    lines.push_back("and " + Counted(test.base_changes_size() - kFramesPrinted, "more golden"));
  for (const pb::ClaimReport& claim : test.claims()) {
    const char* indent = "";
    for (const std::string& line : ClaimLines(claim.result()))
      lines.push_back(std::exchange(indent, "  ") + line);
    if (!claim.reproduce().empty()) lines.push_back("  to see it again: " + claim.reproduce());
  }
  if (lines.empty()) return;
  Print(TitleOf(test));
  for (const std::string& line : lines) Print("  ", line);
}

std::string FlagsFor(const ServerOptions& server) {
  return absl::StrCat(" --server ", ShellWord(server.address), server.tls ? " --tls" : "",
                      server.plaintext ? " --plaintext" : "");
}

void PrintGroups(const pb::Report& report) {
  const std::vector<GroupLine> lines = GroupLines(report, kGroupsPrinted);
  // One change has been told in full already.
  if (lines.empty() || (lines.size() == 1 && lines[0].group->frames() == 1)) return;
  Print("Changes by cause, the odd ones first:");
  const int width = static_cast<int>(Counted(lines.back().group->frames(), "frame").size());
  for (const auto& [group, example] : lines) {
    Print(absl::StrFormat("  %*s: %s (group %s, first %s)", width,
                          Counted(group->frames(), "frame"), group->words(), group->id(), example));
  }
  const int64_t left_out = report.groups_size() - std::ssize(lines);
  if (left_out > 0) Print("  and ", Counted(left_out, "more group"));
}

absl::Status CanPruneAll(const pb::Report& report) {
  RETURN_IF_ERROR(CheckPrunable(report));
  if (report.variant().empty()) return absl::OkStatus();
  for (const pb::CaseReport& test : report.cases()) {
    for (const pb::FrameReport& frame : test.frames()) {
      if (frame.comparison().verdict() == pb::OBSOLETE &&
          !IsVariantGolden(frame.golden(), GoldenFolder(test.suite())))
        return Invalid("some are shared, so check without --variant");
    }
  }
  return absl::OkStatus();
}

}  // namespace

Exit ExitFor(const pb::Report& report) {
  if (HasErrors(report.totals())) return Exit::kError;
  return AllPassed(report.totals()) ? Exit::kHolds : Exit::kDiffers;
}

void PrintReport(const pb::Report& report, const std::string& out, const std::string& selection,
                 const ServerOptions& history) {
  std::ranges::for_each(report.cases(), PrintCase);
  PrintGroups(report);
  const pb::Totals& totals = report.totals();
  const bool has_suites = !report.cases().empty() && !report.cases(0).suite().empty();
  const bool has_base_changes = std::ranges::any_of(
      report.cases(), [](const pb::CaseReport& test) { return !test.base_changes().empty(); });
  if (!report.merge_base().empty()) Print(BaseSummaryOf(report));
  if ((!report.passed() || has_base_changes) && !out.empty())
    Print("To see the pictures, open ", (fs::path(out) / "report.html").native());
  int64_t blind = 0;
  for (const pb::CaseReport& test : report.cases())
    blind += std::ranges::count_if(test.frames(), HasBlindTolerance, &pb::FrameReport::comparison);
  if (has_suites && blind > 0)
    Print("Narrow the suite's `tolerance`: no golden can pass while it lets any picture through.");
  if (report.run() != 0)
    Print("Published as run ", report.run(), report.url().empty() ? "." : ": ", report.url());
  // Unlike a suite's, the frames of a `diff` can be approved only from where they were kept.
  const bool kept_diff = !report.golden_folder().empty() && (!out.empty() || report.run() != 0);
  const absl::Status prunable = totals.obsolete() > 0 ? CanPruneAll(report) : absl::OkStatus();
  if (!prunable.ok()) Print("This run can't prune its obsolete goldens: ", prunable.message(), ".");
  const bool prunes = totals.obsolete() > 0 && prunable.ok();
  if ((has_suites || kept_diff) && (totals.changed() - blind + totals.new_() > 0 || prunes)) {
    Print(totals.claims_failed() > 0 ? "Approving mends no claim, so see to those first. " : "",
          report.run() != 0 ? "Once the changes are accepted there" : "If the frames are right",
          ", run: frameproof approve", kept_diff ? " " + ShellWord(report.golden_folder()) : "",
          report.run() != 0 ? absl::StrCat(FlagsFor(history), " --run ", report.run())
          : out.empty()     ? selection
                            : " --from " + ShellWord(out),
          prunes ? " --prune" : "");
  }
  if (report.run() != 0 && report.passed() && has_base_changes) {
    Print("To see if those goldens are accepted, run: frameproof gate", FlagsFor(history),
          " --run ", report.run());
  }
  Print(report.passed() ? "PASSED. " : "FAILED. ", SummaryOf(totals));
}

}  // namespace frameproof
