#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "clients/suites/reports/formats.h"
#include "clients/suites/reports/group_lines.h"
#include "clients/suites/reports/wording.h"
#include "renderer/base/unicode.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

// A job summary may be at most 1 MiB.
constexpr size_t kMostRows = 200;
constexpr size_t kLongestCell = 1000;

// Escapes punctuation, so that none of the text is read as Markdown.
std::string Plain(absl::string_view text) {
  std::string plain;
  for (const char c : Printable(text.substr(0, kLongestCell))) {
    if (absl::ascii_ispunct(c) && c != ',' && c != ';') plain += '\\';
    plain += c;
  }
  return plain;
}

class Table {
 public:
  explicit Table(std::string title) : title_(std::move(title)) {}

  void Add(const pb::CaseReport& test, absl::string_view subject, absl::string_view details) {
    if (++count_ > kMostRows) return;
    absl::StrAppend(&rows_, "| ", Plain(TitleOf(test)), " | ", Plain(subject), " | ",
                    Plain(details), " |\n");
  }

  std::string Text() const {
    if (count_ == 0) return "";
    const std::string more =
        count_ > kMostRows ? absl::StrCat("\nAnd ", count_ - kMostRows, " more.\n") : "";
    return absl::StrCat("\n### ", title_,
                        "\n\n| Case | Frame or claim | Details |\n|---|---|---|\n", rows_, more);
  }

 private:
  std::string title_;
  std::string rows_;
  size_t count_ = 0;
};

std::string GroupTable(const pb::Report& report) {
  const std::vector<GroupLine> lines = GroupLines(report, kMostRows);
  if (lines.empty()) return "";
  std::string table =
      "\n### Changes by cause\n\n| Frames | What happened | First | Group |\n|--:|---|---|---|\n";
  for (const auto& [group, example] : lines) {
    absl::StrAppend(&table, "| ", Grouped(group->frames()), " | ", Plain(group->words()), " | ",
                    Plain(example), " | ", Plain(group->id()), " |\n");
  }
  const int64_t left_out = report.groups_size() - std::ssize(lines);
  return table + (left_out > 0 ? absl::StrCat("\nAnd ", left_out, " more.\n") : "");
}

std::string ToMarkdown(const FinishedRun& run) {
  const pb::Report& report = run.report;
  Table errors("Errors");
  Table failed("Failed claims");
  Table frames("Frames that didn't pass");
  Table base_changes(Plain(BaseSummaryOf(report)));
  Table warnings("Warnings");
  Table passed("Claims that passed");
  for (const pb::CaseReport& test : report.cases()) {
    if (!test.error().empty()) errors.Add(test, "", test.error());
    for (const std::string& warning : test.warnings()) warnings.Add(test, "", warning);
    for (const pb::FrameReport& frame : test.frames()) {
      const pb::Verdict verdict = frame.comparison().verdict();
      if (verdict != pb::PASSED)
        frames.Add(test, frame.name(), absl::StrCat(VerdictName(verdict), ": ", TroubleOf(frame)));
    }
    for (const pb::FrameReport& change : test.base_changes())
      base_changes.Add(test, BaseChangeFile(change), BaseChangeInWords(change));
    for (const pb::ClaimReport& claim : test.claims()) {
      std::vector<std::string> lines = ClaimLines(claim.result());
      if (!claim.reproduce().empty()) lines.push_back("to see it again: " + claim.reproduce());
      (claim.result().passed() ? passed : failed)
          .Add(test, claim.result().name(), absl::StrJoin(lines, ". "));
    }
  }
  return absl::StrCat("## Frameproof ", report.passed() ? "passed" : "failed", "\n\n",
                      SummaryOf(report.totals()), "\n", errors.Text(), failed.Text(),
                      GroupTable(report), frames.Text(), base_changes.Text(), warnings.Text(),
                      passed.Text());
}

bool IsSummaryOf(const pb::Report& report, const std::string& bytes) {
  const std::string totals = SummaryOf(report.totals());
  return bytes.starts_with("## Frameproof ") &&
         std::ranges::all_of(TextLines(bytes), [&](absl::string_view line) {
           return line.empty() || line == totals || absl::StartsWith(line, "##") ||
                  absl::StartsWith(line, "|") || absl::EndsWith(line, " more.");
         });
}

}  // namespace

ReportFormat MarkdownFormat() { return {"summary.md", ToMarkdown, IsSummaryOf}; }

}  // namespace frameproof
