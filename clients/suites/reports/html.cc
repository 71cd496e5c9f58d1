#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "clients/suites/reports/changes_hash.h"
#include "clients/suites/reports/formats.h"
#include "clients/suites/reports/page.h"
#include "clients/suites/reports/pictures.h"
#include "clients/suites/reports/report_folder.h"
#include "clients/suites/reports/shell_word.h"
#include "server/engine/tasks/parallel_for.h"
#include "server/reports/picture.h"

namespace frameproof {
namespace {

constexpr absl::string_view kMarker = "<!--report-->";
// Browsers grow slow on a larger page.
constexpr size_t kPictureBytes = size_t{64} << 20;

// Those of what failed, or is to be reviewed, come first.
std::vector<std::string> DigestsToShow(pb::Report& report) {
  std::vector<std::string> digests;
  std::set<std::string> seen = {""};
  const auto add = [&](const std::string& digest) {
    if (seen.insert(digest).second) digests.push_back(digest);
  };
  for (const pb::CaseReport& test : report.cases()) {
    for (const pb::ClaimReport& claim : test.claims())
      std::ranges::for_each(
          std::array{claim.frame_image(), claim.earlier_image(), claim.diff_image()}, add);
    for (const auto* frames : {&test.frames(), &test.base_changes()}) {
      for (const pb::FrameReport& frame : *frames) {
        if (IsReviewable(frame))
          std::ranges::for_each(std::array{frame.actual_image(), frame.golden_image()}, add);
      }
    }
  }
  for (pb::CaseReport& test : *report.mutable_cases()) ForEachImage(test, add);
  return digests;
}

std::string PictureElements(const std::vector<std::string>& digests, const Uploads& files) {
  constexpr size_t kBatch = 32;
  std::string html;
  for (size_t first = 0; first < digests.size(); first += kBatch) {
    std::vector<std::string> elements(std::min(kBatch, digests.size() - first));
    ParallelFor(elements.size(), [&](size_t i) {
      const absl::StatusOr<Bytes> file = files.Read(digests[first + i]);
      const absl::StatusOr<Picture> picture = file.ok() ? Picture::Of(**file) : file.status();
      if (!picture.ok()) return;
      elements[i] = absl::StrCat(R"(<script type="text/plain" id="png-)", picture->digest, R"(">)",
                                 absl::Base64Escape(picture->png), "</script>\n");
    });
    for (const std::string& element : elements) {
      if (html.size() + element.size() > kPictureBytes) return html;
      html += element;
    }
  }
  return html;
}

// One page that shows the report, and needs no daemon.
std::string ToHtml(const FinishedRun& run) {
  pb::Report report = run.report;
  report.clear_inputs();
  report.set_prunable(CheckPrunable(report).ok());
  const Uploads files = NameImagesByDigest(std::bind_front(ReportFolder::PathOf, run.pictures),
                                           Passes::kInFailedCases, report);
  const absl::string_view page = ReportPage();
  const size_t marker = page.find(kMarker);
  return absl::StrCat(
      page.substr(0, marker), R"(<script type="application/json" id="report" data-changes=")",
      ChangesHash(report), R"(" data-folder=")",
      absl::StrReplaceAll(ShellWord(run.folder), {{"&", "&amp;"}, {"\"", "&quot;"}, {"<", "&lt;"}}),
      R"(">)", absl::StrReplaceAll(ToJsonLine(report), {{"<", "\\u003c"}}), "</script>\n",
      PictureElements(DigestsToShow(report), files), page.substr(marker + kMarker.size()));
}

bool IsPageOf(const pb::Report& report, const std::string& bytes) {
  return absl::StrContains(bytes, R"(id="report" data-changes=")" + ChangesHash(report));
}

}  // namespace

ReportFormat HtmlFormat() { return {"report.html", ToHtml, IsPageOf}; }

}  // namespace frameproof
