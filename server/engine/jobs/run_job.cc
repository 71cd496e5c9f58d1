// Runs a Job: splits its frames into chunks for the pool, and puts the results back in order.

#include "server/engine/frames/captured_frames.h"
#include "server/engine/frames/live_frames.h"
#include "server/engine/jobs/claim_runner.h"
#include "server/engine/jobs/engine.h"
#include "server/engine/jobs/frame_reporter.h"
#include "server/engine/jobs/job_inputs.h"
#include "server/engine/jobs/pacer.h"
#include "server/engine/tasks/free_list.h"

namespace frameproof {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<std::string> FilesOfClaims(const pb::Job& job) {
  std::vector<std::string> names;
  for (pb::Claim claim : job.claims()) {
    for (const std::string* name : FileFieldsOf(claim)) {
      if (!name->empty()) names.push_back(*name);
    }
  }
  return names;
}

bool OnlyPairsTicks(const pb::Job& job) {
  const auto pairs_ticks = [](const pb::Claim& claim) {
    return claim.has_tick_delta() && !claim.must_fail() && !claim.keep_going();
  };
  return !job.has_output() && job.goldens().empty() && !job.has_only_frame() &&
         std::ranges::all_of(job.claims(), pairs_ticks);
}

class JobRun {
 public:
  // `game` is null unless the frames come from one.
  JobRun(const pb::Job& job, const GameSetup* game, const Sequence& sequence,
         const FileSource& files, TaskGroup& tasks)
      : job_(job),
        game_(game),
        sequence_(sequence),
        files_(files),
        tasks_(tasks),
        reports_frames_(job.has_output() || !job.goldens().empty()) {}

  absl::Status Prepare(LruCache<SharedScene>& scenes) {
    if (!reports_frames_ && job_.claims().empty()) {
      return InvalidField(
          "claims", "there are none, and no frames were asked for, so there is nothing to do");
    }
    RETURN_IF_ERROR(CheckRange("claims", job_.claims_size(), 0, limits::kRegions));
    RETURN_IF_ERROR(CheckRange("first_frame", job_.first_frame(), 0, sequence_.size()));
    RETURN_IF_ERROR(CheckRange("only_frame", job_.only_frame(), 0, sequence_.size() - 1));
    if (job_.has_simulator() && !job_.has_capture())
      return InvalidField("simulator", "it applies only to captured frames");
    std::optional<SceneLookup> lookup;
    if (!job_.has_capture() && game_ == nullptr) lookup.emplace(job_, scenes);
    ASSIGN_OR_RETURN(named_files_, NamedFiles::Index(job_.files()));
    // A capture's files are opened a chunk at a time.
    if (lookup && lookup->needs_files()) {
      ASSIGN_OR_RETURN(read_, OpenByName(job_.files(), files_));
    } else if (const std::vector<std::string> names = FilesOfClaims(job_); !names.empty()) {
      ASSIGN_OR_RETURN(read_, named_files_.Open(names, files_));
    }
    const bool is_quick =
        lookup && !lookup->needs_files() && job_.claims().empty() && sequence_.size() == 1;
    return is_quick ? UnlessOutOfMemory([&] { return PrepareChecks(lookup); })
                    : tasks_.Run([&] { return PrepareChecks(lookup); });
  }

  absl::Status Run(int64_t working_bytes, const Sink<pb::RenderSequenceResponse>& sink) {
    const bool in_order =
        std::ranges::any_of(claims_, [](const Claim& claim) { return claim.needs.in_order; });
    const int64_t end = job_.has_only_frame() ? job_.only_frame() + 1 : sequence_.size();
    first_reported_ = std::max(job_.first_frame(), job_.only_frame());
    int64_t begin = in_order ? 0 : claims_.empty() ? first_reported_ : job_.only_frame();

    pb::RenderSequenceResponse response;
    for (const std::string& warning : warnings_) response.add_warnings(warning);
    response.set_total(sequence_.size());
    Pacer pacer(*provider_, {tasks_.threads(), working_bytes, reports_frames_, !claims_.empty(),
                             in_order, std::ssize(provider_->layers()) - lowest_layer_});
    int64_t window = 1;
    int64_t widest = 1;
    int64_t finished = begin;
    // An error of the client's stream ends the job, whatever it is.
    absl::Status stream;
    const auto next = [&]() -> absl::StatusOr<Task> {
      if (begin >= end) return Task();
      const int64_t first = std::exchange(begin, begin + pacer.ChunkFrames(end - begin));
      absl::StatusOr<Task> task = Start(first, begin);
      stream = task.status();
      return task;
    };
    const auto finish = [&](Chunk done) {
      pacer.NoteChunk(done.end - done.begin, done.took);
      widest = std::max(widest, window = pacer.Window());
      workers_.KeepAtMost(window);
      findings_.Add(std::move(done.findings));
      response.mutable_frames()->Swap(&done.frames);
      response.set_done(finished = done.end);
      // The last frames go out with the claims.
      if (done.end == end) return absl::OkStatus();
      RETURN_IF_ERROR(stream = sink(response));
      response.Clear();
      response.set_total(sequence_.size());
      return absl::OkStatus();
    };
    const auto nothing_left = [&] { return !reports_frames_ && findings_.is_settled(); };
    for (;; begin = finished) {
      widest = window = pacer.Window();
      const absl::Status status = tasks_.RunInOrder(window, next, finish, nothing_left);
      if (status.ok()) break;
      // Where memory is short, it goes on with fewer workers.
      if (!absl::IsResourceExhausted(status) || !stream.ok() || !pacer.Narrow(widest))
        return status;
      workers_.KeepAtMost(0);
    }
    RETURN_IF_ERROR(Conclude(job_, sequence_, claims_, std::move(findings_), response));
    response.set_done(sequence_.size());
    return sink(response);
  }

 private:
  struct Chunk {
    int64_t begin;
    int64_t end;
    google::protobuf::RepeatedPtrField<pb::Frame> frames;
    Findings findings;
    FileReader captured;
    std::chrono::nanoseconds took{};
  };

  struct Worker {
    void ListPartners(int64_t index, std::vector<FrameId>& out) const {
      claims.ListPartners(index, out);
      reporter.ListPartners(index, out);
    }

    std::unique_ptr<FrameSource> frames;
    FrameReporter reporter;
    ClaimRunner claims;
  };

  absl::Status PrepareChecks(std::optional<SceneLookup>& lookup) {
    if (lookup) {
      ASSIGN_OR_RETURN(const std::shared_ptr<SharedScene> shared, lookup->Get(read_));
      warnings_ = shared->scene().assets().warnings;
      ASSIGN_OR_RETURN(provider_, RenderedFrames(shared, sequence_));
    } else if (game_ != nullptr) {
      ASSIGN_OR_RETURN(provider_, LiveFrames(*game_, sequence_));
    } else {
      ASSIGN_OR_RETURN(provider_, CapturedFrames(job_, sequence_));
    }
    ASSIGN_OR_RETURN(questions_, FrameQuestions::Read(job_, sequence_, *provider_));
    const ClaimContext context{provider_->layers(), sequence_, read_, provider_->origin(),
                               provider_->scene()};
    for (int i = 0; i < job_.claims_size(); ++i) {
      ASSIGN_OR_RETURN(claims_.emplace_back(),
                       In(Item("claims", i), PrepareClaim(job_.claims(i), context)));
    }
    findings_ = NoFindings(claims_);
    lowest_layer_ = LowestLayer(claims_, static_cast<int>(provider_->layers().size()));
    for (const int layer : questions_.stamps) lowest_layer_ = std::min(lowest_layer_, layer);
    return absl::OkStatus();
  }

  using Task = std::function<absl::StatusOr<Chunk>()>;

  std::vector<std::string> CapturedFilesOf(int64_t begin, int64_t end) {
    if (!planner_) planner_ = MakeWorker();
    std::vector<FrameId> frames;
    for (int64_t index = begin; index < end; ++index) {
      frames.push_back(FrameId::Shown(index));
      planner_->ListPartners(index, frames);
      if (const std::optional<FrameId> watched = planner_->claims.CameraPartner(index))
        frames.push_back(*watched);
    }
    std::ranges::sort(frames);
    frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    std::vector<std::string> names;
    for (const FrameId frame : frames) provider_->ListFiles(frame.index, names);
    return names;
  }

  absl::StatusOr<Task> Start(int64_t begin, int64_t end) {
    std::vector<const pb::File*> needed;
    for (int64_t i = std::max(begin, first_reported_);
         i < std::min<int64_t>(end, job_.goldens_size()); ++i) {
      needed.push_back(&job_.goldens(static_cast<int>(i)));
    }
    OpenFiles goldens;
    if (!needed.empty()) {
      ASSIGN_OR_RETURN(goldens, AtField("goldens", files_(needed)));
    }
    FileReader captured;
    if (job_.has_capture()) {
      ASSIGN_OR_RETURN(captured, named_files_.Open(CapturedFilesOf(begin, end), files_));
    }
    Chunk chunk{begin, end, {}, findings_.Continued(), std::move(captured)};
    return [this, goldens = std::move(goldens), chunk = std::move(chunk)]() mutable {
      return workers_.With([&] { return MakeWorker(); },
                           [&](Worker& worker) { return Work(worker, goldens, std::move(chunk)); });
    };
  }

  std::unique_ptr<Worker> MakeWorker() const {
    return std::unique_ptr<Worker>(new Worker{provider_->MakeSource(lowest_layer_),
                                              {job_, sequence_, *provider_, questions_},
                                              {job_, sequence_, *provider_, claims_}});
  }

  absl::StatusOr<Chunk> Work(Worker& worker, const OpenFiles& goldens, Chunk chunk) const {
    const Clock::time_point start = Clock::now();
    FrameSource& frames = *worker.frames;
    const auto list_partners = [&](int64_t index, std::vector<FrameId>& out) {
      worker.ListPartners(index, out);
    };
    frames.UseFiles(std::exchange(chunk.captured, nullptr));
    RETURN_IF_ERROR(frames.BeginChunk(chunk.begin, chunk.end, list_partners));
    for (int64_t index = chunk.begin; index < chunk.end; ++index) {
      if (ShouldStop()) return CallCancelled();
      if (!reports_frames_ && chunk.findings.is_settled()) break;
      frames.BeginFrame(index);
      if (reports_frames_ && index >= first_reported_) {
        RETURN_IF_ERROR(worker.reporter.Report(frames, index, goldens, *chunk.frames.Add()));
      }
      RETURN_IF_ERROR(worker.claims.Examine(frames, index, chunk.findings));
    }
    RETURN_IF_ERROR(frames.EndChunk());
    frames.UseFiles(nullptr);
    chunk.took = Clock::now() - start;
    return chunk;
  }

  const pb::Job& job_;
  const GameSetup* game_;
  const Sequence& sequence_;
  const FileSource& files_;
  TaskGroup& tasks_;
  const bool reports_frames_;
  int64_t first_reported_ = 0;

  NamedFiles named_files_;
  FileReader read_;
  std::vector<std::string> warnings_;
  std::unique_ptr<FrameProvider> provider_;
  FrameQuestions questions_;
  std::vector<Claim> claims_;
  // No check looks at a layer beneath this one.
  int lowest_layer_ = 0;
  Findings findings_;
  FreeList<Worker> workers_;
  // It does no work, and only says which frames the others will want.
  std::unique_ptr<Worker> planner_;
};

}  // namespace

absl::Status Engine::Run(const pb::Job& job, const FileSource& files,
                         const Sink<pb::RenderSequenceResponse>& sink, const Cancelled& cancelled) {
  ASSIGN_OR_RETURN(const Sequence sequence, Sequence::Of(job));
  TaskGroup tasks(pool_, cancelled);
  tasks.set_runs_here(callers_may_work_ && sequence.size() == 1);
  const auto run_in_order_of = [&](const Sequence& order,
                                   const Sink<pb::RenderSequenceResponse>& to) {
    JobRun run(job, nullptr, order, files, tasks);
    RETURN_IF_ERROR(run.Prepare(scenes_));
    return run.Run(working_bytes_, to);
  };
  // In that order each frame is drawn once, not twice. A failure is sought again in the user's
  // order.
  if (const std::optional<Sequence> quicker =
          OnlyPairsTicks(job) ? sequence.ByCameraThenTick() : std::nullopt) {
    bool held = true;
    const auto unless_failed = [&](pb::RenderSequenceResponse& response) {
      held = std::ranges::all_of(response.claims(), &pb::ClaimResult::holds);
      return held ? sink(response) : absl::OkStatus();
    };
    RETURN_IF_ERROR(run_in_order_of(*quicker, unless_failed));
    if (held) return absl::OkStatus();
  }
  return run_in_order_of(sequence, sink);
}

absl::Status Engine::Run(const pb::Job& job, const GameSetup& game, const FileSource& files,
                         const Sink<pb::RenderSequenceResponse>& sink) {
  ASSIGN_OR_RETURN(const Sequence sequence, Sequence::Of(job, /*is_game=*/true));
  TaskGroup tasks(pool_, nullptr);
  JobRun run(job, &game, sequence, files, tasks);
  RETURN_IF_ERROR(run.Prepare(scenes_));
  return run.Run(working_bytes_, sink);
}

}  // namespace frameproof
