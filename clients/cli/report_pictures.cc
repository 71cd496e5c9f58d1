#include "clients/cli/report_pictures.h"

#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "clients/cli/flag_values.h"
#include "clients/cli/parallel.h"
#include "clients/cli/report_folder.h"
#include "clients/cli/suite.h"
#include "server/checks/difference.h"
#include "server/checks/digest.h"

namespace frameproof {
namespace {

constexpr char kPage[] =
#include "clients/cli/report_page.inc"
    ;
constexpr absl::string_view kMarker = "<!--report-->";
// Browsers grow slow on a larger page.
constexpr size_t kPictureBytes = size_t{64} << 20;

struct Slot {
  std::string* image;
  std::string path;
  // Known already, if it isn't empty.
  std::string digest;
  // Another image that is the same picture.
  std::string* twin = nullptr;
};

bool Failed(const pb::CaseReport& test) {
  pb::Totals totals;
  AddToTotals(test, totals);
  return !AllPassed(totals);
}

// A merged report came from elsewhere, so its word for a path is not taken.
std::string GoldenOf(const pb::CaseReport& test, const pb::FrameReport& frame) {
  return test.suite().empty() ? frame.golden()
                              : GoldenPath(test.suite(), test.name(), frame.name()).native();
}

void ListSlots(const fs::path& folder, bool with_passes, pb::CaseReport& test,
               std::vector<Slot>& out) {
  const auto add = [&](std::string* image, const std::string& digest = "") {
    if (!image->empty())
      out.push_back({image, ReportFolder::PathOf(folder, *image).value_or(""), digest});
  };
  for (pb::FrameReport& frame : *test.mutable_frames()) {
    frame.clear_diff_image();
    add(frame.mutable_actual_image(), frame.comparison().after_digest());
    add(frame.mutable_golden_image(), frame.comparison().before_digest());
    if (with_passes && IsExactMatch(frame.comparison())) {
      out.push_back(
          {frame.mutable_golden_image(), GoldenOf(test, frame), "", frame.mutable_actual_image()});
    }
  }
  for (pb::ClaimReport& claim : *test.mutable_claims()) {
    for (std::string* image :
         {claim.mutable_frame_image(), claim.mutable_earlier_image(), claim.mutable_diff_image()})
      add(image);
  }
}

// Those of what failed come first.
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
    for (const pb::FrameReport& frame : test.frames()) {
      if (IsReviewable(frame))
        std::ranges::for_each(std::array{frame.actual_image(), frame.golden_image()}, add);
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
    InParallel(elements.size(), [&](size_t i) {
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

}  // namespace

Uploads NameImagesByDigest(const fs::path& folder, Passes passes, pb::Report& report) {
  std::vector<Slot> slots;
  for (pb::CaseReport& test : *report.mutable_cases()) {
    // Two folders' files are no sequence, so those that passed add nothing.
    const bool with_passes = passes == Passes::kAll || (!test.suite().empty() && Failed(test));
    ListSlots(folder, with_passes, test, slots);
  }
  InParallel(slots.size(), [&](size_t i) {
    Slot& slot = slots[i];
    thread_local Image image;
    if (slot.digest.empty() && ReadFrameAt(slot.path, image).ok()) slot.digest = Digest(image);
  });
  Uploads files;
  for (const Slot& slot : slots) {
    *slot.image = slot.digest;
    if (slot.twin != nullptr) *slot.twin = slot.digest;
    files.Add(slot.digest, slot.path);
  }
  return files;
}

std::string ToHtml(const fs::path& folder, pb::Report report) {
  const Uploads files = NameImagesByDigest(folder, Passes::kInFailedCases, report);
  const absl::string_view page(kPage, sizeof(kPage) - 1);
  const size_t marker = page.find(kMarker);
  return absl::StrCat(
      page.substr(0, marker), R"(<script type="application/json" id="report" data-folder=")",
      absl::StrReplaceAll(ShellWord(folder.native()),
                          {{"&", "&amp;"}, {"\"", "&quot;"}, {"<", "&lt;"}}),
      R"(">)", absl::StrReplaceAll(ToJsonLine(report), {{"<", "\\u003c"}}), "</script>\n",
      PictureElements(DigestsToShow(report), files), page.substr(marker + kMarker.size()));
}

}  // namespace frameproof
