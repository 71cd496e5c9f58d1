// Checks a run that a client wants stored.

#include "renderer/base/room.h"
#include "renderer/base/sha256.h"
#include "renderer/base/words.h"
#include "server/history/history.h"

namespace frameproof {
namespace {

absl::Status CheckLabel(absl::string_view field, const std::string& label) {
  RETURN_IF_ERROR(CheckRange(absl::StrCat(field, ", in bytes"), std::ssize(label), 0, 255));
  if (Printable(label) == label) return absl::OkStatus();
  return InvalidField(field, "it has a control character");
}

// Every part must fit in a page of GetRun.
absl::Status CheckSizes(const pb::CaseReport& test) {
  auto rest = static_cast<int64_t>(test.ByteSizeLong());
  for (const auto* frames : {&test.frames(), &test.base_changes()}) {
    for (const pb::FrameReport& frame : *frames) {
      RETURN_IF_ERROR(CheckRange("frames, the bytes of one", frame.GetCachedSize(), 0, 1 << 18));
      // With its tag and its length.
      rest -= frame.GetCachedSize() + 4;
    }
  }
  return CheckRange("claims, in bytes", std::max<int64_t>(rest, 0), 0, 1 << 20);
}

// Otherwise a person could accept one picture while `approve` took another.
absl::Status CheckImages(const pb::CaseReport& test, const pb::FrameReport& frame) {
  const pb::Comparison& comparison = frame.comparison();
  if (!IsReviewable(frame) || (frame.actual_image() == comparison.after_digest() &&
                               frame.golden_image() == comparison.before_digest()))
    return absl::OkStatus();
  return InvalidField("report", "the images of ", Quoted(FullName(test, frame)),
                      " are not the ones that were compared");
}

// Accepting one that has no picture would carry to any pixels.
absl::Status CheckBaseChange(const pb::CaseReport& test, const pb::FrameReport& change) {
  const bool removed = change.comparison().verdict() == pb::OBSOLETE;
  if (IsReviewable(change) && change.actual_image().empty() == removed) return absl::OkStatus();
  return InvalidField("report", "the base change ", Quoted(FullName(test, change)),
                      " must be changed or new with an actual_image, or obsolete without one");
}

// At most what listing its images and grouping its changes take. Those change the report, so they
// can't be stopped half way.
int64_t WorkingBytes(const pb::Report& report) {
  constexpr int64_t kForImages = 320;
  constexpr int64_t kForChange = 1024;
  int64_t bytes = 0;
  for (const pb::CaseReport& test : report.cases()) {
    for (const auto* frames : {&test.frames(), &test.base_changes()})
      bytes +=
          kForImages * frames->size() + kForChange * std::ranges::count_if(*frames, IsReviewable);
  }
  return bytes;
}

}  // namespace

absl::StatusOr<Submission> Submission::Of(pb::NewRun run) {
  RETURN_IF_ERROR(CheckLabel("branch", run.branch()));
  RETURN_IF_ERROR(CheckLabel("commit", run.commit()));
  RETURN_IF_ERROR(CheckLabel("request_id", run.request_id()));
  RETURN_IF_ERROR(CheckLabel("project", run.project()));
  RETURN_IF_ERROR(CheckLabel("base_branch", run.base_branch()));
  RETURN_IF_ERROR(CheckRange("pull_request", run.pull_request(), 0, INT32_MAX));
  pb::Report& report = *run.mutable_report();
  RETURN_IF_ERROR(CheckLabel("report.merge_base", report.merge_base()));
  RETURN_IF_ERROR(CheckLabel("report.variant", report.variant()));
  RETURN_IF_ERROR(CheckLabel("report.plan", report.plan()));
  RETURN_IF_ERROR(CheckRange("report.version", report.version(), kReportVersion, kReportVersion));
  report.clear_run();
  report.clear_url();

  NeedRoom(WorkingBytes(report));
  std::set<std::string> images;
  for (int i = 0; i < report.cases_size(); ++i) {
    RETURN_IF_ERROR(In(Item("report.cases", i), CheckSizes(report.cases(i))));
    ForEachImage(*report.mutable_cases(i), [&](std::string& image) { images.insert(image); });
  }
  for (const std::string& image : images) {
    if (!IsSha256(image))
      return InvalidField("report", "the image ", Quoted(image), " is not a digest");
  }
  // The verdict is worked out here, whatever the client said.
  Conclude(report);
  const pb::Totals& totals = report.totals();
  if (report.passed() && totals.passed() + totals.claims_passed() == 0)
    return InvalidField("report", "this run examined nothing");

  int id = 0;
  for (pb::CaseReport& test : *report.mutable_cases()) {
    for (auto* frames : {test.mutable_frames(), test.mutable_base_changes()}) {
      for (pb::FrameReport& frame : *frames) {
        frame.set_id(++id);
        frame.clear_review();
        RETURN_IF_ERROR(CheckImages(test, frame));
      }
    }
    for (const pb::FrameReport& change : test.base_changes())
      RETURN_IF_ERROR(CheckBaseChange(test, change));
  }
  RETURN_IF_ERROR(CheckRange("report, in frames", id, 0, limits::kRunFrames));
  return Submission{std::move(run), std::move(images)};
}

}  // namespace frameproof
