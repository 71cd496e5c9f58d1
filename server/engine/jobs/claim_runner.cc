#include "server/engine/jobs/claim_runner.h"

#include "renderer/formats/png/png_writer.h"
#include "server/checks/claims/checker_parts.h"
#include "server/checks/claims/failure_pattern.h"
#include "server/checks/compare/difference.h"
#include "server/engine/jobs/frame_reporter.h"

namespace frameproof {
namespace {

constexpr char kCameraIgnored[] =
    "the frames are all equal though their cameras differ, so the game ignored the camera";

void NoteGap(int64_t index, const std::string& reason, std::map<int64_t, std::string>& gaps) {
  if (gaps.empty() || gaps.rbegin()->second != reason) gaps.emplace(index, reason);
}

// Says which frames the claim didn't judge, if there are any.
std::optional<std::string> FindGap(const pb::Job& job, const Sequence& sequence, const Claim& claim,
                                   const ClaimProgress& progress) {
  const int64_t end = job.has_only_frame() ? job.only_frame() + 1 : sequence.size();
  int64_t first = end;
  int64_t count = 1;
  for (const FrameSet& judged : progress.tally.judged) {
    first = std::min(first, judged.FirstMissing(job.only_frame()));
    if (!job.has_only_frame()) count = std::max(count, end - judged.size());
  }
  if (const FrameSet& in_doubt = progress.tally.in_doubt; in_doubt.size() > 0) {
    first = std::min(first, in_doubt.first());
    count = std::max(count, in_doubt.size());
  }
  if (first == end) return std::nullopt;
  const auto reason_at = [&](int64_t index) {
    const auto after = progress.gaps.upper_bound(index);
    return after == progress.gaps.begin() ? "" : std::prev(after)->second;
  };
  // The first frame of a pan is judged only with the second, so that knows why it was not.
  const std::optional<Across> across = claim.needs.pairs;
  const bool by_next = across && first + 1 < end && reason_at(first) == Unpaired(*across).reason &&
                       sequence.Partner(first + 1, *across) == FrameId::Shown(first);
  return absl::StrCat("frame ", Quoted(sequence.Name(first)),
                      count > 1 ? absl::StrCat(" and ", Grouped(count - 1), " more were") : " was",
                      " not judged: ", reason_at(first + by_next));
}

}  // namespace

Findings NoFindings(std::span<const Claim> claims) {
  Findings findings;
  for (const Claim& claim : claims) findings.claims.emplace_back().tally.judged.resize(claim.parts);
  return findings;
}

Findings Findings::Continued() const {
  Findings next{.at_one_moment = at_one_moment, .axes = axes};
  for (const ClaimProgress& claim : claims) {
    ClaimProgress& fresh = next.claims.emplace_back();
    if (claim.is_settled()) fresh.result.set_reason(claim.result.reason());
    fresh.tally.wants_reasons = claim.result.reason().empty();
    fresh.tally.judged.resize(claim.tally.judged.size());
  }
  return next;
}

void Findings::Add(Findings next) {
  at_one_moment = std::max(at_one_moment, next.at_one_moment);
  between_neighbors = std::max(between_neighbors, next.between_neighbors);
  for (size_t axis = 0; axis < axes.size(); ++axis) axes[axis].Add(next.axes[axis]);
  for (size_t i = 0; i < claims.size(); ++i) {
    ClaimProgress& total = claims[i];
    ClaimProgress& more = next.claims[i];
    if (total.is_settled()) continue;
    // Of a claim that keeps going, the first counterexample stands, unless a mistake ends it.
    if (total.result.reason().empty() || more.is_settled()) {
      total.result = std::move(more.result);
    } else {
      more.tally.figures.clear_wrong_pixels();
    }
    total.tally.in_doubt.Add(more.tally.in_doubt);
    total.tried.Add(more.tried);
    total.failing.Add(more.failing);
    Accumulate(more.tally.figures, total.tally.figures);
    for (size_t part = 0; part < total.tally.judged.size(); ++part)
      total.tally.judged[part].Add(more.tally.judged[part]);
    for (const auto& [index, reason] : more.gaps) NoteGap(index, reason, total.gaps);
  }
}

int LowestLayer(std::span<const Claim> claims, int layer_count) {
  int lowest = layer_count;
  for (const Claim& claim : claims) {
    if (claim.needs.all_layers) return 0;
    for (const int layer : claim.needs.layers) lowest = std::min(lowest, layer);
  }
  return lowest;
}

ClaimRunner::ClaimRunner(const pb::Job& job, const Sequence& sequence,
                         const FrameProvider& provider, std::span<const Claim> claims)
    : job_(job), sequence_(sequence), claims_(claims), agreement_(provider.layers()) {
  for (const Claim& claim : claims) checkers_.push_back(claim.make_checker());
  // A game that chooses its own cameras is given others only for claims that pair them.
  const auto pairs_cameras = [](const Claim& claim) {
    return claim.needs.pairs == Across::kCameras;
  };
  watches_camera_ = provider.origin() != Origin::kScene &&
                    (!sequence.has_own_camera() || std::ranges::any_of(claims, pairs_cameras));
  watches_axes_ = watches_camera_ && !sequence.has_own_camera() &&
                  std::ranges::any_of(claims, &Needs::camera_shows, &Claim::needs);
}

void ClaimRunner::ListPartners(int64_t index, std::vector<FrameId>& out) const {
  for (const std::unique_ptr<Checker>& checker : checkers_) checker->ListPartners(index, out);
  const std::optional<FrameId> partner =
      watches_camera_ ? sequence_.Partner(index, Across::kCameras) : std::nullopt;
  // Listing it keeps it from the frame before, at no cost.
  if (partner == FrameId::Shown(index - 1)) out.push_back(*partner);
}

absl::Status ClaimRunner::Examine(FrameSource& frames, int64_t index, Findings& findings) {
  for (size_t i = 0; i < checkers_.size(); ++i) {
    ClaimProgress& progress = findings.claims[i];
    if (progress.is_settled()) continue;
    const Finding finding = ExamineOne(i, frames, index, progress.tally);
    if (!finding.ok()) {
      // One bad captured file doesn't hide the other frames' verdicts.
      if (!job_.has_capture()) return finding.status();
      progress.result.Clear();
      progress.result.set_reason(Printable(finding.status().message()));
      progress.result.set_unreadable(true);
    } else if (const auto* gap = std::get_if<Gap>(&*finding)) {
      NoteGap(index, gap->reason, progress.gaps);
    } else if (const auto* mistake = std::get_if<Mistake>(&*finding)) {
      progress.result.Clear();
      progress.result.set_outcome(pb::ClaimResult::MISTAKE);
      RETURN_IF_ERROR(Record(*mistake, frames, index, progress));
    } else {
      const bool keeps_going = job_.claims(static_cast<int>(i)).keep_going();
      if (keeps_going) progress.tried.Add(index);
      const auto* counterexample = std::get_if<Counterexample>(&*finding);
      if (counterexample == nullptr) continue;
      progress.failing.Add(index);
      if (!std::exchange(progress.tally.wants_reasons, false)) continue;
      progress.result.set_outcome(pb::ClaimResult::COUNTEREXAMPLE);
      if (keeps_going) progress.result.set_failing_frames(0);
      RETURN_IF_ERROR(Record(*counterexample, frames, index, progress));
    }
  }
  if (!watches_camera_) return absl::OkStatus();
  const absl::Status watched = WatchCamera(frames, index, findings);
  // A bad captured file has been reported already.
  return job_.has_capture() ? absl::OkStatus() : watched;
}

Finding ClaimRunner::ExamineOne(size_t claim, FrameSource& frames, int64_t index, Tally& tally) {
  ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
  const Needs& needs = claims_[claim].needs;
  const bool is_scene = frame->scene() != nullptr;
  if (!is_scene) {
    if (std::optional<Mistake> mistake = agreement_.Check(*frame, needs)) return *mistake;
  }
  ASSIGN_OR_RETURN(Judgement judgement, checkers_[claim]->Examine(frames, index, tally));
  const bool stands =
      std::holds_alternative<Holds>(judgement) || std::holds_alternative<Gap>(judgement);
  if (!stands || (is_scene && !needs.subjects_in_scenes) ||
      job_.claims(static_cast<int>(claim)).may_be_absent())
    return judgement;
  ASSIGN_OR_RETURN(Frame* const again, frames.Get(index));
  if (std::optional<Mistake> hidden = agreement_.FindHidden(*again, needs)) return *hidden;
  return judgement;
}

std::optional<FrameId> ClaimRunner::CameraPartner(int64_t index) const {
  if (const std::optional<FrameId> partner = sequence_.Partner(index, Across::kCameras))
    return partner;
  const std::optional<FrameId> before = sequence_.Partner(index, Across::kSteps);
  return before && sequence_.CameraOf(index) != sequence_.CameraOf(before->index) ? before
                                                                                  : std::nullopt;
}

absl::Status ClaimRunner::WatchCamera(FrameSource& frames, int64_t index, Findings& findings) {
  const std::optional<FrameId> partner = CameraPartner(index);
  if (!partner) return absl::OkStatus();
  const bool at_one_moment = sequence_.Partner(index, Across::kCameras).has_value();
  CameraEffect& effect = at_one_moment ? findings.at_one_moment : findings.between_neighbors;
  // This pair's move along each axis that has shown none yet. Once all claims are settled, a game
  // is no longer asked for partners.
  std::array<std::optional<AxisEffect>, 2> moves;
  if (watches_axes_ && at_one_moment && !findings.is_settled()) {
    const Camera from = *sequence_.CameraOf(partner->camera_of);
    const Camera to = *sequence_.CameraOf(index);
    for (const bool along_y : {false, true}) {
      const auto [low, high] = along_y ? std::minmax(from.y, to.y) : std::minmax(from.x, to.x);
      if (!findings.axes[along_y].shows && low != high) moves[along_y] = {false, low, high};
    }
  }
  const bool is_known = std::max(effect, findings.at_one_moment) == CameraEffect::kSome;
  if (is_known && !moves[0] && !moves[1]) return absl::OkStatus();

  ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
  ASSIGN_OR_RETURN(Frame* const other, frames.Get(*partner));
  const bool differ = frame->image().size() != other->image().size() ||
                      differ_.Compare(frame->image(), other->image()).Count() > 0;
  effect = std::max(effect, differ ? CameraEffect::kSome : CameraEffect::kNone);
  for (size_t axis = 0; axis < moves.size(); ++axis) {
    if (const auto& move = moves[axis])
      findings.axes[axis].Add({differ, move->lowest, move->highest});
  }
  return absl::OkStatus();
}

absl::Status ClaimRunner::Record(const Evidence& evidence, FrameSource& frames, int64_t index,
                                 ClaimProgress& out) const {
  out.result.set_reason(evidence.reason);
  pb::Counterexample& example = *out.result.mutable_counterexample();
  example.set_index(index);
  ASSIGN_OR_RETURN(Frame* const frame,
                   evidence.shown != nullptr ? evidence.shown : frames.Get(index));
  WriteView(sequence_, FrameId::Shown(index), *frame, *example.mutable_view());
  frames.Doubt(FrameId::Shown(index));
  Frame* earlier = nullptr;
  if (evidence.partner) {
    ASSIGN_OR_RETURN(earlier, frames.Get(*evidence.partner));
    WriteView(sequence_, *evidence.partner, *earlier, *example.mutable_earlier_view());
    frames.Doubt(*evidence.partner);
  }
  if (const std::optional<Point> first =
          evidence.wrong != nullptr ? evidence.wrong->First() : std::nullopt) {
    out.tally.figures.set_wrong_pixels(static_cast<int32_t>(evidence.wrong->Count()));
    pb::PixelChange& pixel = *example.mutable_pixel();
    Write(*first, pixel.mutable_at());
    if (earlier != nullptr) pixel.set_before(HexColor(earlier->image().At(*first)));
    pixel.set_after(HexColor(frame->image().At(*first)));
    NameWriter(*frame, pixel);
  }
  if (job_.counterexample_images()) {
    example.set_frame(WritePng(frame->image(), Effort::kFastest));
    if (earlier != nullptr) example.set_earlier_frame(WritePng(earlier->image(), Effort::kFastest));
    if (evidence.wrong != nullptr) example.set_image(HighlightPng(frame->image(), *evidence.wrong));
  }
  return absl::OkStatus();
}

absl::Status Conclude(const pb::Job& job, const Sequence& sequence, std::span<const Claim> claims,
                      Findings findings, pb::RenderSequenceResponse& out) {
  // Between two ticks the picture may change for any reason, so neighbours show less.
  const CameraEffect effect = findings.at_one_moment != CameraEffect::kUntried
                                  ? findings.at_one_moment
                                  : findings.between_neighbors;
  const bool camera_ignored = effect == CameraEffect::kNone && !job.has_only_frame();
  if (camera_ignored && claims.empty()) return Invalid(kCameraIgnored);
  const auto ignored_axis = std::ranges::find_if(findings.axes, &AxisEffect::is_ignored);
  for (int i = 0; i < job.claims_size(); ++i) {
    ClaimProgress& progress = findings.claims[i];
    const bool has_failed = !progress.result.reason().empty();
    pb::ClaimResult& result = *out.add_claims() = std::move(progress.result);
    result.set_name(NameOf(job.claims(i)));
    *result.mutable_figures() = progress.tally.figures;
    const auto fail = [&](pb::ClaimResult::Outcome outcome, std::string reason) {
      result.set_outcome(outcome);
      result.set_reason(std::move(reason));
    };
    if (result.has_failing_frames()) {
      result.set_failing_frames(progress.failing.size());
      absl::StrAppend(result.mutable_reason(), "; ",
                      FailurePattern(progress.failing, progress.tried, sequence,
                                     claims[i].needs.pairs == Across::kCameras));
    } else if (!has_failed) {
      result.set_outcome(pb::ClaimResult::HOLDS);
      const std::optional<std::string> gap = FindGap(job, sequence, claims[i], progress);
      // One frame may be judged in a step that is too small to count.
      const bool is_one_judged = job.has_only_frame() && !gap && !job.claims(i).may_be_absent();
      if (camera_ignored) {
        fail(pb::ClaimResult::MISTAKE, kCameraIgnored);
      } else if (claims[i].needs.camera_shows && ignored_axis != findings.axes.end() &&
                 !job.has_only_frame()) {
        fail(pb::ClaimResult::MISTAKE,
             absl::StrCat("no move of the camera in ",
                          ignored_axis == findings.axes.begin() ? "x" : "y",
                          " changes the frame, so the game ignored that axis"));
      } else if (result.figures().examined() == 0 && !is_one_judged) {
        fail(pb::ClaimResult::GAP,
             "nothing was examined: " + gap.value_or(claims[i].vacuous_reason));
      } else if (gap && job.goldens().empty()) {
        fail(pb::ClaimResult::GAP, *gap);
      } else if (gap) {
        // Each such frame is still seen by its golden.
        out.add_warnings(absl::StrCat(result.name(), ": ", *gap));
      }
    }
    result.set_holds(result.outcome() == pb::ClaimResult::HOLDS);
    result.set_passed(job.claims(i).must_fail()
                          ? result.outcome() == pb::ClaimResult::COUNTEREXAMPLE
                          : result.holds());
  }
  return absl::OkStatus();
}

}  // namespace frameproof
