#include "clients/suites/case_run.h"

#include <map>

#include "absl/strings/strip.h"
#include "clients/cpp/job_paths.h"
#include "clients/suites/captures/capture_command.h"
#include "clients/suites/goldens/case_goldens.h"
#include "clients/suites/reports/shell_word.h"
#include "clients/suites/reports/wording.h"
#include "server/checks/compare/difference.h"

namespace frameproof {
namespace {

// A captured frame that is compared with itself would always pass.
absl::Status CheckGoldensAreNotCaptured(pb::Job& job) {
  if (!job.has_capture()) return absl::OkStatus();
  std::multimap<FileId, std::string> captured;
  ForEachPath(*job.mutable_capture(), [&](const std::string& path) {
    if (const auto info = LocalDisk().Stat(path);
        info.ok() && info->kind == FileSystem::Kind::kFile)
      captured.emplace(info->id, path);
  });
  for (const pb::File& golden : job.goldens()) {
    const absl::StatusOr<FileSystem::Info> info = LocalDisk().Stat(golden.name());
    if (!info.ok()) continue;
    for (auto [same, end] = captured.equal_range(info->id); same != end; ++same) {
      if (!ChangeTogether(same->second, golden.name())) continue;
      return Invalid("the captured ", same->second, " and the golden ", golden.name(),
                     " are one file, so nothing would be checked; capture into another folder");
    }
  }
  return absl::OkStatus();
}

class CaseRun {
 public:
  CaseRun(CasePlan plan, const CaseContext& context, std::set<std::string>& goldens,
          pb::CaseReport& report)
      : goldens_(CaseFolder(report.suite(), report.name()), context.options.variant, goldens),
        report_(report),
        plan_(std::move(plan)),
        options_(context.options),
        out_(context.out),
        on_frames_(context.on_frames) {}

  absl::Status Run(Backend& backend) {
    pb::Job& job = plan_.job;
    if (!options_.sweeps && plan_.frame_names.empty()) job.clear_claims();
    if (options_.only_frame) job.set_only_frame(*options_.only_frame);
    for (pb::Claim& claim : *job.mutable_claims())
      claim.set_keep_going(claim.keep_going() || options_.keep_going);
    job.set_counterexample_images(out_.keeps());
    for (const std::string& name : plan_.frame_names) {
      pb::File& golden = *job.add_goldens();
      if (const std::string path = goldens_.Take(name); !path.empty()) golden.set_name(path);
    }
    // The suite doesn't say which frames a capture has.
    if (!job.goldens().empty() && plan_.suite->message.cases(plan_.index).has_capture())
      goldens_.SpareOtherVariants();
    if (!job.goldens().empty()) {
      RETURN_IF_ERROR(plan_.Locate(CheckGoldensAreNotCaptured(job)));
      job.mutable_output()->set_format(out_.keeps() ? pb::Output::PNG : pb::Output::NONE);
      job.mutable_output()->set_images(out_.keeps());
      job.mutable_output()->set_digest(options_.digests);
    }
    if (!job.goldens().empty() || !job.claims().empty()) {
      absl::Status written;
      const auto take = [&](pb::RenderSequenceResponse& response) {
        return written = Take(response);
      };
      if (plan_.game)
        plan_.game->repeats_every_frame = !job.goldens().empty() && options_.repeats_every_frame;
      const absl::Status status =
          plan_.game ? RunWithGame(job, *plan_.game, take) : backend.Run(job, take);
      if (!missing_.missing_characters().empty()) Warn(MissingCharacters(missing_));
      if (FieldOf(status) == "only_frame")
        return Invalid("--frame", absl::StripPrefix(status.message(), "only_frame"));
      if (!status.ok()) return written.ok() ? plan_.Locate(status) : written;
    }
    for (const std::string& warning : goldens_.Warnings()) Warn(warning);
    return absl::OkStatus();
  }

 private:
  // A stream that resumes says its warnings again.
  void Warn(const std::string& warning) {
    if (said_.insert(warning).second) report_.add_warnings(warning);
  }

  absl::Status Take(pb::RenderSequenceResponse& response) {
    on_frames_(response.done() - std::exchange(done_, response.done()));
    for (const std::string& warning : response.warnings()) Warn(warning);
    for (pb::Frame& frame : *response.mutable_frames()) {
      for (const std::string& character : frame.missing_characters()) {
        if (said_.insert(character).second) missing_.add_missing_characters(character);
      }
      pb::FrameReport& entry = *report_.add_frames();
      entry.set_name(plan_.frame_names[frame.index()]);
      const std::string& found = plan_.job.goldens(static_cast<int>(frame.index())).name();
      entry.set_golden(found.empty() ? goldens_.PathForNew(entry.name()) : found);
      entry.mutable_view()->Swap(frame.mutable_view());
      entry.mutable_comparison()->Swap(frame.mutable_golden());
      if (entry.comparison().verdict() == pb::PASSED) goldens_.NotePassed(found);
      if (entry.comparison().verdict() == pb::CHANGED) goldens_.NoteChanged(entry.name());
      if (options_.digests && IsExactMatch(entry.comparison()))
        entry.mutable_comparison()->set_after_digest(frame.digest());
      RETURN_IF_ERROR(out_.KeepImages(report_, "", frame.data(), entry.golden(), entry));
    }
    for (pb::ClaimResult& result : *response.mutable_claims()) {
      pb::ClaimReport& claim = *report_.add_claims();
      if (!result.passed() && result.has_counterexample()) {
        claim.set_reproduce(absl::StrCat(
            "frameproof check ", report_.suite().starts_with('-') ? "./" : "",
            ShellWord(report_.suite()), " --filter=", ShellWord(report_.name()),
            " --frame=", result.counterexample().index(),
            options_.variant.empty() ? "" : " --variant=" + ShellWord(options_.variant)));
      }
      claim.mutable_result()->Swap(&result);
      RETURN_IF_ERROR(out_.KeepImages(report_, report_.claims_size() - 1, claim));
    }
    return absl::OkStatus();
  }

  CaseGoldens goldens_;
  pb::CaseReport& report_;
  CasePlan plan_;
  const RunOptions& options_;
  const ReportFolder& out_;
  const std::function<void(int64_t)>& on_frames_;
  int64_t done_ = 0;
  // Warnings, and characters that no font has.
  std::set<std::string> said_;
  // Those characters, from all the frames.
  pb::Frame missing_;
};

}  // namespace

absl::Status RunCase(const Suite& suite, int index, const CaseContext& context,
                     std::set<std::string>& goldens, pb::CaseReport& report) {
  const auto run = [&]() -> absl::Status {
    ASSIGN_OR_RETURN(CasePlan plan, CasePlan::Make(suite, index));
    return CaseRun(std::move(plan), context, goldens, report).Run(context.backend);
  };
  const pb::Case& test = suite.message.cases(index);
  if (test.command().empty()) return run();
  if (!context.options.sweeps && test.has_goldens() && !test.goldens()) return absl::OkStatus();
  const absl::StatusOr<CaptureCommand> command = CaptureCommand::Run(suite.file.path(), test);
  if (command.ok()) RETURN_IF_ERROR(run());
  const absl::Status status = command.ok() ? command->CheckUndisturbed() : command.status();
  return status.ok() ? status : suite.file.Locate(status, Item("cases", index));
}

}  // namespace frameproof
