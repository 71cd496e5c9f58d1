#include "server/engine/claim_runner.h"

#include "renderer/formats/png_writer.h"
#include "server/checks/difference.h"
#include "server/checks/words.h"
#include "server/engine/frame_reporter.h"

namespace frameproof {

ClaimRunner::ClaimRunner(const pb::Job& job, const Sequence& sequence,
                         std::span<const Claim> claims)
    : job_(job), sequence_(sequence) {
  for (const Claim& claim : claims) checkers_.push_back(claim.make_checker());
}

absl::Status ClaimRunner::Examine(FrameSource& frames, int64_t index,
                                  std::span<pb::ClaimResult> results) {
  for (size_t i = 0; i < checkers_.size(); ++i) {
    pb::ClaimResult& result = results[i];
    if (IsSettled(result)) continue;
    const Finding finding = checkers_[i]->Examine(frames, index, *result.mutable_figures());
    if (finding.ok() && *finding && (*finding)->in_setup &&
        job_.claims(static_cast<int>(i)).must_fail()) {
      result.set_reason((*finding)->reason);
      continue;
    }
    if (finding.ok()) {
      if (const std::optional<Fault>& fault = *finding)
        RETURN_IF_ERROR(Describe(*fault, frames, index, result));
      continue;
    }
    if (!job_.has_capture()) return finding.status();
    result.set_reason(Printable(finding.status().message()));
    result.set_unreadable(true);
  }
  return absl::OkStatus();
}

absl::Status ClaimRunner::Describe(const Fault& fault, FrameSource& frames, int64_t index,
                                   pb::ClaimResult& out) const {
  out.set_reason(fault.reason);
  pb::Counterexample& example = *out.mutable_counterexample();
  example.set_index(index);
  sequence_.Describe(index, *example.mutable_view());
  ASSIGN_OR_RETURN(Frame* const frame, fault.shown != nullptr ? fault.shown : frames.Get(index));
  Frame* earlier = nullptr;
  if (fault.earlier) {
    sequence_.Describe(*fault.earlier, *example.mutable_earlier_view());
    ASSIGN_OR_RETURN(earlier, frames.Get(*fault.earlier));
  }
  if (const std::optional<Point> first =
          fault.wrong != nullptr ? fault.wrong->First() : std::nullopt) {
    out.mutable_figures()->set_wrong_pixels(static_cast<int32_t>(fault.wrong->Count()));
    pb::PixelChange& pixel = *example.mutable_pixel();
    Write(*first, pixel.mutable_at());
    if (earlier != nullptr) pixel.set_before(HexColor(earlier->image().At(*first)));
    pixel.set_after(HexColor(frame->image().At(*first)));
    NameWriter(*frame, pixel);
  }
  if (job_.counterexample_images()) {
    example.set_frame(WritePng(frame->image(), Effort::kFastest));
    if (earlier != nullptr) example.set_earlier_frame(WritePng(earlier->image(), Effort::kFastest));
    if (fault.wrong != nullptr) example.set_image(HighlightPng(frame->image(), *fault.wrong));
  }
  return absl::OkStatus();
}

void Accumulate(pb::ClaimResult next, pb::ClaimResult& total) {
  if (IsSettled(total)) return;
  Accumulate(next.figures(), *total.mutable_figures());
  next.mutable_figures()->Swap(total.mutable_figures());
  total = std::move(next);
}

void Conclude(const pb::Claim& message, const Claim& claim, pb::ClaimResult& result) {
  result.set_name(NameOf(message));
  if (!IsSettled(result) && result.figures().examined() == 0) {
    result.set_reason(absl::StrCat("nothing was examined: ", claim.vacuous_reason));
  }
  result.set_holds(!IsSettled(result));
  result.set_passed(message.must_fail() ? result.has_counterexample() : result.holds());
}

}  // namespace frameproof
