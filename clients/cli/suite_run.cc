#include "clients/cli/suite_run.h"

#include <deque>
#include <map>
#include <set>

#include "absl/strings/strip.h"
#include "clients/cli/backend.h"
#include "clients/cli/describe.h"
#include "clients/cli/flag_values.h"
#include "clients/cli/parallel.h"
#include "clients/cli/revision.h"
#include "clients/cli/suite.h"
#include "clients/cli/terminal.h"
#include "renderer/base/version.h"
#include "server/checks/difference.h"
#include "server/checks/digest.h"
#include "server/checks/words.h"
#include "server/engine/sequence.h"

namespace frameproof {
namespace {

// The PNGs among a suite's goldens, by their folder and then their name.
using GoldenFiles = std::map<std::string, std::set<std::string>>;

absl::StatusOr<GoldenFiles> ListGoldens(const std::string& suite) {
  ASSIGN_OR_RETURN(const std::vector<std::string> paths, ListFiles(GoldenFolder(suite)));
  GoldenFiles goldens;
  for (const std::string& path : paths) {
    const size_t slash = path.find('/');
    if (!HasExtension(path, ".png")) continue;
    goldens[slash == std::string::npos ? "" : path.substr(0, slash)].insert(path.substr(slash + 1));
  }
  return goldens;
}

absl::Status AddObsolete(const fs::path& folder, const std::set<std::string>& files,
                         const ReportFolder& out, pb::CaseReport& report) {
  for (const std::string& file : files) {
    pb::FrameReport& frame = *report.add_frames();
    const std::string golden = folder / file;
    frame.set_name(Printable(absl::StripSuffix(file, ".png")));
    frame.set_golden(Printable(golden));
    frame.mutable_comparison()->set_verdict(pb::OBSOLETE);
    Image image;
    if (out.keeps() && ReadFrameAt(golden, image).ok())
      frame.mutable_comparison()->set_before_digest(Digest(image));
    RETURN_IF_ERROR(out.KeepImages(report, "", golden, frame));
  }
  return absl::OkStatus();
}

// One case that this run has selected.
struct Task {
  const Suite* suite;
  int index;
  // The files in its folder of goldens.
  std::set<std::string> goldens;
  pb::CaseReport* report;
};

class CaseRun {
 public:
  CaseRun(Task& task, CasePlan plan, const RunOptions& options, const ReportFolder& out,
          ProgressBar& progress)
      : task_(task),
        report_(*task.report),
        plan_(std::move(plan)),
        options_(options),
        out_(out),
        progress_(progress),
        folder_(CaseFolder(report_.suite(), report_.name()) / "") {}

  absl::Status Run(Backend& backend) {
    pb::Job& job = plan_.job;
    if (!options_.claims) job.clear_claims();
    if (options_.only_frame) job.set_only_frame(*options_.only_frame);
    job.set_counterexample_images(out_.keeps());
    for (const std::string& name : plan_.frame_names) {
      std::string file = GoldenName(name);
      if (!task_.goldens.contains(file)) file.replace(file.size() - 3, 3, "PNG");
      pb::File& golden = *job.add_goldens();
      if (task_.goldens.erase(file) > 0) golden.set_name(folder_ + file);
    }
    if (!job.goldens().empty()) {
      job.mutable_output()->set_format(out_.keeps() ? pb::Output::PNG : pb::Output::NONE);
      job.mutable_output()->set_images(out_.keeps());
      job.mutable_output()->set_digest(options_.digests);
    }
    if (!job.goldens().empty() || !job.claims().empty()) {
      absl::Status written;
      const absl::Status status = backend.Run(
          job, [&](pb::RenderSequenceResponse& response) { return written = Take(response); });
      if (!status.ok()) return written.ok() ? plan_.Locate(status) : written;
    }
    return options_.only_frame ? absl::OkStatus()
                               : AddObsolete(folder_, task_.goldens, out_, report_);
  }

 private:
  void Warn(const std::string& warning) {
    constexpr int kMostWarnings = 20;
    if (!warning.empty() && report_.warnings_size() < kMostWarnings &&
        std::ranges::count(report_.warnings(), warning) == 0) {
      report_.add_warnings(warning);
    }
  }

  absl::Status Take(pb::RenderSequenceResponse& response) {
    progress_.Add(response.done() - std::exchange(done_, response.done()));
    for (const std::string& warning : response.warnings()) Warn(warning);
    for (pb::Frame& frame : *response.mutable_frames()) {
      Warn(MissingCharacters(frame));
      pb::FrameReport& entry = *report_.add_frames();
      entry.set_name(plan_.frame_names[frame.index()]);
      const std::string& found = plan_.job.goldens(static_cast<int>(frame.index())).name();
      entry.set_golden(found.empty() ? folder_ + GoldenName(entry.name()) : found);
      entry.mutable_view()->Swap(frame.mutable_view());
      entry.mutable_comparison()->Swap(frame.mutable_golden());
      if (options_.digests && IsExactMatch(entry.comparison()))
        entry.mutable_comparison()->set_after_digest(frame.digest());
      RETURN_IF_ERROR(out_.KeepImages(report_, frame.data(), entry.golden(), entry));
    }
    for (pb::ClaimResult& result : *response.mutable_claims()) {
      pb::ClaimReport& claim = *report_.add_claims();
      if (!result.passed() && result.has_counterexample()) {
        claim.set_reproduce(
            absl::StrCat("frameproof check ", report_.suite().starts_with('-') ? "./" : "",
                         ShellWord(report_.suite()), " --filter=", ShellWord(report_.name()),
                         " --frame=", result.counterexample().index()));
      }
      claim.mutable_result()->Swap(&result);
      RETURN_IF_ERROR(out_.KeepImages(report_, report_.claims_size() - 1, claim));
    }
    return absl::OkStatus();
  }

  Task& task_;
  pb::CaseReport& report_;
  CasePlan plan_;
  const RunOptions& options_;
  const ReportFolder& out_;
  ProgressBar& progress_;
  // With its slash.
  std::string folder_;
  int64_t done_ = 0;
};

class SuiteRun {
 public:
  SuiteRun(const RunOptions& options, const ReportFolder& out) : options_(options), out_(out) {}

  // Whatever belongs to no case goes to the first shard.
  absl::Status Add(const std::string& path) {
    absl::StatusOr<Suite> read = Suite::Read(path);
    absl::StatusOr<GoldenFiles> goldens = read.ok() ? ListGoldens(path) : read.status();
    if (!goldens.ok()) {
      ++selected_;
      if (options_.shard <= 1)
        AddReport(path, "", "").set_error(Printable(goldens.status().message()));
      return absl::OkStatus();
    }
    const Suite& suite = suites_.emplace_back(*std::move(read));
    for (int i = 0; i < suite.message.cases_size(); ++i) {
      const std::string& name = suite.message.cases(i).name();
      auto files = goldens->extract(EscapeName(name));
      if (options_.wanted && !options_.wanted(name)) continue;
      absl::StrAppend(&plan_, path, "\n", suite.sha256, name, "\n");
      if (options_.shard_count > 0) AddSourcesToPlan(path, suite.message.cases(i));
      if (selected_++ % std::max(options_.shard_count, 1) != std::max(options_.shard - 1, 0))
        continue;
      tasks_.push_back({&suite, i, files ? std::move(files.mapped()) : std::set<std::string>(),
                        &AddReport(path, name, suite.sha256)});
    }
    if (options_.wanted || options_.shard > 1) return absl::OkStatus();
    for (const auto& [folder, files] : *goldens) {
      RETURN_IF_ERROR(AddObsolete(GoldenFolder(path) / folder, files, out_,
                                  AddReport(path, Printable(folder), suite.sha256)));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<pb::Report> Run(const SuiteFlags& flags) {
    if (selected_ == 0) return Invalid("nothing to check: no case matches the filter");
    ASSIGN_OR_RETURN(const std::unique_ptr<Backend> backend, Backend::Open(flags.server));
    // With a daemon, these threads mostly wait.
    const int usual_jobs = std::max(AvailableCores(), flags.server.address.empty() ? 1 : 8);
    ProgressBar progress(CountFrames());
    std::mutex mutex;
    absl::Status unreachable;
    InParallel(
        tasks_.size(),
        [&](size_t i) {
          if (const std::scoped_lock lock(mutex); !unreachable.ok()) return;
          const auto start = std::chrono::steady_clock::now();
          Task& task = tasks_[i];
          absl::StatusOr<CasePlan> plan = CasePlan::Make(*task.suite, task.index);
          const absl::Status status =
              plan.ok() ? CaseRun(task, *std::move(plan), options_, out_, progress).Run(*backend)
                        : plan.status();
          if (!status.ok())
            task.report->set_error(status.message().empty() ? status.ToString()
                                                            : Printable(status.message()));
          task.report->set_seconds(
              std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
          const std::scoped_lock lock(mutex);
          if (absl::IsUnavailable(status)) unreachable = status;
        },
        flags.jobs > 0 ? flags.jobs : usual_jobs);
    RETURN_IF_ERROR(unreachable);
    report_.set_complete(!options_.wanted && !options_.only_frame && options_.claims &&
                         options_.shard_count <= 1);
    report_.set_filtered(options_.wanted || options_.only_frame);
    report_.set_shard(options_.shard);
    report_.set_shard_count(options_.shard_count);
    if (options_.shard_count > 0) report_.set_plan(Sha256(plan_ + kVersion + CurrentCommit()));
    return std::move(report_);
  }

 private:
  pb::CaseReport& AddReport(const std::string& suite, const std::string& name,
                            const std::string& sha256) {
    pb::CaseReport& report = *report_.add_cases();
    report.set_suite(suite);
    report.set_name(name);
    report.set_suite_sha256(sha256);
    return report;
  }

  // So that a shard from before a change can't be merged with one from after it.
  void AddSourcesToPlan(const std::string& suite, const pb::Case& test) {
    for (const std::string& source : {test.scene(), test.script()}) {
      if (source.empty() || !sources_.insert(Beside(suite, source)).second) continue;
      const absl::StatusOr<Bytes> text = ReadFile(Beside(suite, source));
      plan_ += text.ok() ? HashOfLines(**text) : "unreadable";
    }
  }

  // For the progress bar, without reading scenes or manifests.
  int64_t CountFrames() const {
    int64_t frames = 0;
    for (const Task& task : tasks_) {
      const pb::Case& test = task.suite->message.cases(task.index);
      pb::Job job;
      *job.mutable_frames() = test.frames();
      const absl::StatusOr<Sequence> sequence = Sequence::Of(job);
      frames += std::max<int64_t>(sequence.ok() ? sequence->size() : 0, std::ssize(task.goldens));
    }
    return frames;
  }

  const RunOptions& options_;
  const ReportFolder& out_;
  std::deque<Suite> suites_;
  std::vector<Task> tasks_;
  int selected_ = 0;
  std::string plan_;
  std::set<std::string> sources_;
  pb::Report report_;
};

}  // namespace

absl::StatusOr<pb::Report> RunSuites(const std::vector<std::string>& paths, const SuiteFlags& flags,
                                     const RunOptions& options, const ReportFolder& out) {
  SuiteRun run(options, out);
  for (const std::string& path : paths) RETURN_IF_ERROR(run.Add(path));
  return run.Run(flags);
}

}  // namespace frameproof
