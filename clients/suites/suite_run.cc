#include "clients/suites/suite_run.h"

#include <deque>
#include <map>
#include <set>

#include "absl/strings/strip.h"
#include "clients/cpp/backend.h"
#include "clients/games/live_game.h"
#include "clients/suites/case_run.h"
#include "clients/suites/revision.h"
#include "clients/suites/shards.h"
#include "clients/suites/suite.h"
#include "clients/suites/suite_inputs.h"
#include "renderer/base/sha256.h"
#include "renderer/base/version.h"
#include "renderer/base/words.h"
#include "server/checks/compare/digest.h"
#include "server/engine/sequence/sequence.h"
#include "server/engine/tasks/parallel_for.h"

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

// Goldens that no frame of their own case has.
struct Leftovers {
  fs::path folder;
  std::set<std::string> files;
};

absl::Status AddObsolete(const Leftovers& leftovers, const ReportFolder& out,
                         pb::CaseReport& report) {
  for (const std::string& file : leftovers.files) {
    pb::FrameReport& frame = *report.add_frames();
    const std::string golden = leftovers.folder / file;
    frame.set_name(Printable(absl::StripSuffix(file, ".png")));
    frame.set_golden(Printable(golden));
    frame.mutable_comparison()->set_verdict(pb::OBSOLETE);
    Image image;
    if (out.keeps() && ReadFrameAt(golden, image).ok())
      frame.mutable_comparison()->set_before_digest(Digest(image));
    RETURN_IF_ERROR(out.KeepImages(report, "", "", golden, frame));
  }
  return absl::OkStatus();
}

// One case that this run has selected.
struct Task {
  const pb::Case& test() const { return suite->message.cases(index); }

  const Suite* suite;
  int index;
  // The files in its folder of goldens. Running it takes out those of its frames.
  std::set<std::string> goldens;
  pb::CaseReport* report;
};

// A folder of goldens that is named for none of its suite's cases.
struct DroppedCase {
  const Suite* suite;
  std::string name;
  std::set<std::string> goldens;
};

class SuiteRun {
 public:
  SuiteRun(const RunOptions& options, const ReportFolder& out) : options_(options), out_(out) {}

  // An error that belongs to no case is reported by the first shard only.
  void AddError(const std::string& path, absl::string_view error) {
    ++selected_;
    if (options_.shard <= 1) AddReport(Printable(path), "", "").set_error(Printable(error));
  }

  void Add(const std::string& path) {
    absl::StatusOr<Suite> read = Suite::Read(path);
    absl::StatusOr<GoldenFiles> goldens = read.ok() ? ListGoldens(path) : read.status();
    if (records_inputs()) inputs_.insert({path, GoldenFolder(path) / ""});
    if (!goldens.ok()) {
      const std::string folder = GoldenFolder(path);
      return AddError(path, absl::StrCat(goldens.status().message(),
                                         Exists(folder) ? "; " + folder + " is unchecked" : ""));
    }
    const Suite& suite = suites_.emplace_back(*std::move(read));
    for (int i = 0; i < suite.message.cases_size(); ++i) {
      const std::string& name = suite.message.cases(i).name();
      auto files = goldens->extract(EscapeName(name));
      if (options_.wanted && !options_.wanted(name)) continue;
      absl::StrAppend(&plan_, path, "\n", suite.sha256, name, "\n");
      if (records_inputs()) AddInputs(suite, i, files ? files.mapped() : std::set<std::string>());
      if (selected_++ % std::max(options_.shard_count, 1) != std::max(options_.shard - 1, 0))
        continue;
      tasks_.push_back({&suite, i, files ? std::move(files.mapped()) : std::set<std::string>(),
                        &AddReport(path, name, suite.sha256)});
    }
    if (options_.wanted || options_.shard > 1) return;
    for (auto& [folder, files] : *goldens)
      dropped_cases_.push_back({&suite, folder, std::move(files)});
  }

  absl::StatusOr<pb::Report> Run() {
    if (selected_ == 0) return Invalid("nothing to check: no case matches the filter");
    ASSIGN_OR_RETURN(const std::unique_ptr<Backend> backend, Backend::Open(options_.server));
    // Before the cases run, so that a change during the run counts as one after it.
    inputs_.insert(case_inputs_.paths().begin(), case_inputs_.paths().end());
    RecordInputs(inputs_, report_);
    // With a daemon, these threads mostly wait.
    const int usual_jobs = std::max(AvailableCores(), options_.server.address.empty() ? 1 : 8);
    const int64_t total = CountFrames();
    int64_t done = 0;
    std::mutex mutex;
    const auto on_frames = [&](int64_t frames) {
      const std::scoped_lock lock(mutex);
      if (options_.on_progress) options_.on_progress(done += frames, total);
    };
    const CaseContext context{options_, *backend, out_, on_frames};
    absl::Status unreachable;
    const auto run_task = [&](Task& task) {
      if (const std::scoped_lock lock(mutex); !unreachable.ok()) return;
      const auto start = std::chrono::steady_clock::now();
      const absl::Status status =
          RunCase(*task.suite, task.index, context, task.goldens, *task.report);
      if (!status.ok())
        task.report->set_error(status.message().empty() ? status.ToString()
                                                        : Printable(status.message()));
      task.report->set_seconds(
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      const std::scoped_lock lock(mutex);
      if (absl::IsUnavailable(status)) unreachable = status;
    };
    const std::vector<std::vector<Task*>> queues = Queues();
    ParallelFor(
        queues.size(),
        [&](size_t i) {
          for (Task* task : queues[i]) run_task(*task);
        },
        options_.jobs > 0 ? options_.jobs : usual_jobs);
    RETURN_IF_ERROR(unreachable);
    if (!options_.only_frame) RETURN_IF_ERROR(ReportObsolete());
    report_.set_complete(!options_.wanted && !options_.only_frame && options_.sweeps &&
                         options_.shard_count <= 1);
    report_.set_filtered(options_.wanted || options_.only_frame);
    report_.set_variant(options_.variant);
    report_.set_shard(options_.shard);
    report_.set_shard_count(options_.shard_count);
    if (options_.shard_count > 0) {
      if (options_.only_frame) absl::StrAppend(&plan_, "only frame ", *options_.only_frame);
      report_.set_plan(Sha256(plan_ + kVersion + CurrentCommit()));
    }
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

  // The tasks of one queue run in turn. A command may write or delete any capture's files, so once
  // there is one, all captures share a queue.
  std::vector<std::vector<Task*>> Queues() {
    const bool has_commands = std::ranges::any_of(
        tasks_, [](const Task& task) { return !task.test().command().empty(); });
    std::vector<std::vector<Task*>> queues(has_commands ? 1 : 0);
    for (Task& task : tasks_) {
      const bool is_capture = task.test().has_capture() || task.test().has_inline_capture();
      (has_commands && is_capture ? queues.front() : queues.emplace_back()).push_back(&task);
    }
    return queues;
  }

  bool records_inputs() const {
    return options_.shard_count > 0 && out_.keeps() && !out_.is_temporary();
  }

  // It is called for other shards' cases too, since `merge` may run where none of the files are.
  void AddInputs(const Suite& suite, int index, const std::set<std::string>& goldens) {
    const absl::StatusOr<std::vector<std::string>> frames = case_inputs_.Add(suite, index);
    const fs::path folder = CaseFolder(suite.file.path(), suite.message.cases(index).name());
    for (const std::string& file : goldens) inputs_.insert(folder / file);
    if (frames.ok() && suite.message.cases(index).has_capture())
      RecordFrames(folder, *frames, report_);
  }

  absl::Status ReportObsolete() {
    FilesInUse in_use;
    bool surveyed = false;
    // A scene's sheet may lie among the goldens, and two suites may share a folder of them.
    const auto unused = [&](const fs::path& folder, std::set<std::string> files) {
      if (!files.empty() && !std::exchange(surveyed, true)) {
        for (const Suite& suite : suites_) in_use.Add(suite.file.path(), FilesInUse::kWasRun);
      }
      std::erase_if(files,
                    [&](const std::string& file) { return !in_use.UserOf(folder / file).empty(); });
      return Leftovers{folder, std::move(files)};
    };
    for (const Task& task : tasks_) {
      pb::CaseReport& report = *task.report;
      if (!report.error().empty()) continue;
      RETURN_IF_ERROR(AddObsolete(unused(CaseFolder(report.suite(), report.name()), task.goldens),
                                  out_, report));
    }
    for (const auto& [suite, name, files] : dropped_cases_) {
      const std::string& path = suite->file.path();
      const Leftovers leftovers = unused(GoldenFolder(path) / name, files);
      if (leftovers.files.empty()) continue;
      RETURN_IF_ERROR(
          AddObsolete(leftovers, out_, AddReport(path, Printable(name), suite->sha256)));
    }
    return absl::OkStatus();
  }

  // An estimate, made without reading scenes or manifests.
  int64_t CountFrames() const {
    int64_t frames = 0;
    for (const Task& task : tasks_) {
      const pb::Case& test = task.test();
      pb::Job job;
      *job.mutable_frames() = test.frames();
      AddPlayedTicks(test.game(), *job.mutable_frames());
      const absl::StatusOr<Sequence> sequence = Sequence::Of(job, test.has_game());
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
  std::vector<DroppedCase> dropped_cases_;
  CaseInputs case_inputs_;
  std::set<std::string> inputs_;
  pb::Report report_;
};

}  // namespace

absl::StatusOr<pb::Report> RunSuites(const FoundSuites& suites, const RunOptions& options,
                                     const ReportFolder& out) {
  SuiteRun run(options, out);
  for (const std::string& path : suites.paths) run.Add(path);
  for (const auto& [folder, error] : suites.unchecked) run.AddError(folder, error);
  return run.Run();
}

}  // namespace frameproof
