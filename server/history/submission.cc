// Checks a run that a client wants stored.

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
  for (const pb::FrameReport& frame : test.frames()) {
    RETURN_IF_ERROR(CheckRange("frames, the bytes of one", frame.GetCachedSize(), 0, 1 << 18));
    // With its tag and its length.
    rest -= frame.GetCachedSize() + 4;
  }
  return CheckRange("claims, in bytes", std::max<int64_t>(rest, 0), 0, 1 << 20);
}

}  // namespace

absl::StatusOr<Submission> Submission::Of(pb::NewRun run) {
  RETURN_IF_ERROR(CheckLabel("branch", run.branch()));
  RETURN_IF_ERROR(CheckLabel("commit", run.commit()));
  RETURN_IF_ERROR(CheckLabel("request_id", run.request_id()));
  pb::Report& report = *run.mutable_report();
  RETURN_IF_ERROR(CheckLabel("report.plan", report.plan()));
  RETURN_IF_ERROR(CheckRange("report.version", report.version(), kReportVersion, kReportVersion));
  report.clear_run();
  report.clear_url();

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
    for (pb::FrameReport& frame : *test.mutable_frames()) {
      frame.set_id(++id);
      frame.clear_review();
      // Otherwise a person could accept one picture while `approve` took another.
      const pb::Comparison& comparison = frame.comparison();
      if (IsReviewable(frame) && (frame.actual_image() != comparison.after_digest() ||
                                  frame.golden_image() != comparison.before_digest())) {
        return InvalidField("report", "the images of ", Quoted(FullName(test, frame)),
                            " are not the ones that were compared");
      }
    }
  }
  RETURN_IF_ERROR(CheckRange("report, in frames", id, 0, limits::kRunFrames));
  return Submission{std::move(run), std::move(images)};
}

}  // namespace frameproof
