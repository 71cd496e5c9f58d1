// Runs a Job: splits its frames into chunks for the pool, and puts the results back in order.

#include "server/engine/frames/captured_frames.h"
#include "server/engine/jobs/claim_runner.h"
#include "server/engine/jobs/engine.h"
#include "server/engine/jobs/frame_reporter.h"
#include "server/engine/jobs/job_inputs.h"
#include "server/engine/tasks/free_list.h"

namespace frameproof {
namespace {

using Clock = std::chrono::steady_clock;

// Long enough to hide the cost of handing a chunk over, and short enough not to keep small requests
// waiting.
constexpr std::chrono::nanoseconds kChunkTime = std::chrono::milliseconds(2);
// These bound what a chunk's results hold, and what all of a job's threads draw at once.
constexpr int64_t kReportedChunkPixels = int64_t{4} << 20;
constexpr int64_t kPixelsAtOnce = int64_t{64} << 20;

bool NeedsFiles(pb::Claim claim) {
  return !std::ranges::all_of(FileFieldsOf(claim), &std::string::empty);
}

class JobRun {
 public:
  JobRun(const pb::Job& job, const Sequence& sequence, const FileSource& files, TaskGroup& tasks)
      : job_(job),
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
    if (!job_.has_capture()) lookup.emplace(job_, scenes);
    if (!lookup || lookup->needs_files() || std::ranges::any_of(job_.claims(), NeedsFiles)) {
      ASSIGN_OR_RETURN(read_, OpenByName(job_.files(), files_));
    }
    return tasks_.Run([&] { return PrepareChecks(lookup); });
  }

  absl::Status Run(const Sink<pb::RenderSequenceResponse>& sink) {
    const bool in_order =
        std::ranges::any_of(claims_, [](const Claim& claim) { return claim.needs.in_order; });
    const int64_t end = job_.has_only_frame() ? job_.only_frame() + 1 : sequence_.size();
    first_reported_ = std::max(job_.first_frame(), job_.only_frame());
    int64_t begin = in_order ? 0 : claims_.empty() ? first_reported_ : job_.only_frame();

    pb::RenderSequenceResponse response;
    for (const std::string& warning : warnings_) response.add_warnings(warning);
    response.set_total(sequence_.size());
    const auto next = [&]() -> absl::StatusOr<Task> {
      if (begin >= end) return Task();
      const int64_t first = std::exchange(begin, begin + ChunkFrames(end - begin));
      return Start(first, begin);
    };
    const auto finish = [&](Chunk done) {
      const int64_t count = done.end - done.begin;
      frames_in_time_ = std::min(8 * count, count * kChunkTime / (done.took + kChunkTime / 100));
      findings_.Add(std::move(done.findings));
      response.mutable_frames()->Swap(&done.frames);
      response.set_done(done.end);
      // The last frames go out with the claims.
      if (done.end == end) return absl::OkStatus();
      RETURN_IF_ERROR(sink(response));
      response.Clear();
      response.set_total(sequence_.size());
      return absl::OkStatus();
    };
    const auto nothing_left = [&] { return !reports_frames_ && findings_.is_settled(); };
    const int64_t window =
        std::clamp<int64_t>(kPixelsAtOnce / FramePixels(), 1, in_order ? 1 : 2 * tasks_.threads());
    RETURN_IF_ERROR(tasks_.RunInOrder(window, next, finish, nothing_left));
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
    std::chrono::nanoseconds took{};
  };

  struct Worker {
    FrameCache frames;
    FrameReporter reporter;
    ClaimRunner claims;
  };

  absl::Status PrepareChecks(std::optional<SceneLookup>& lookup) {
    if (lookup) {
      ASSIGN_OR_RETURN(const std::shared_ptr<SharedScene> shared, lookup->Get(read_));
      warnings_ = shared->scene().assets().warnings;
      ASSIGN_OR_RETURN(provider_, RenderedFrames(shared, sequence_));
    } else {
      ASSIGN_OR_RETURN(provider_, CapturedFrames(job_, sequence_, read_));
    }
    ASSIGN_OR_RETURN(questions_, FrameQuestions::Read(job_, sequence_, *provider_));
    const ClaimContext context{provider_->layers(), sequence_, read_, provider_->scene()};
    for (int i = 0; i < job_.claims_size(); ++i) {
      ASSIGN_OR_RETURN(claims_.emplace_back(),
                       In(Item("claims", i), PrepareClaim(job_.claims(i), context)));
    }
    findings_ = NoFindings(claims_);
    return absl::OkStatus();
  }

  int64_t FramePixels() const {
    const std::optional<SceneInfo> scene = provider_->scene();
    return std::max<int64_t>((scene ? scene->canvas : Size{1024, 512}).area(), 1 << 15);
  }

  // Near the end of a sequence they shrink, so that the threads finish together.
  int64_t ChunkFrames(int64_t left) const {
    const int64_t by_memory = reports_frames_ ? kReportedChunkPixels / FramePixels() : left;
    return std::max<int64_t>(
        1, std::min({frames_in_time_, by_memory, left / (2 * int64_t{tasks_.threads()})}));
  }

  using Task = std::function<absl::StatusOr<Chunk>()>;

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
    Chunk chunk{begin, end, {}, findings_.Continued()};
    return [this, goldens = std::move(goldens), chunk = std::move(chunk)]() mutable {
      return workers_.With([&] { return MakeWorker(); },
                           [&](Worker& worker) { return Work(worker, goldens, std::move(chunk)); });
    };
  }

  std::unique_ptr<Worker> MakeWorker() const {
    return std::unique_ptr<Worker>(new Worker{FrameCache(*provider_),
                                              {job_, sequence_, *provider_, questions_},
                                              {job_, sequence_, provider_->layers(), claims_}});
  }

  absl::StatusOr<Chunk> Work(Worker& worker, const OpenFiles& goldens, Chunk chunk) const {
    const Clock::time_point start = Clock::now();
    for (int64_t index = chunk.begin; index < chunk.end && !ShouldStop(); ++index) {
      if (reports_frames_ && index >= first_reported_) {
        RETURN_IF_ERROR(worker.reporter.Report(worker.frames, index, goldens, *chunk.frames.Add()));
      }
      RETURN_IF_ERROR(worker.claims.Examine(worker.frames, index, chunk.findings));
    }
    chunk.took = Clock::now() - start;
    return chunk;
  }

  const pb::Job& job_;
  const Sequence& sequence_;
  const FileSource& files_;
  TaskGroup& tasks_;
  const bool reports_frames_;
  int64_t first_reported_ = 0;
  // How many would take kChunkTime, going by the last chunk.
  int64_t frames_in_time_ = 1;

  FileReader read_;
  std::vector<std::string> warnings_;
  std::unique_ptr<FrameProvider> provider_;
  FrameQuestions questions_;
  std::vector<Claim> claims_;
  Findings findings_;
  FreeList<Worker> workers_;
};

}  // namespace

absl::Status Engine::Run(const pb::Job& job, const FileSource& files,
                         const Sink<pb::RenderSequenceResponse>& sink, const Cancelled& cancelled) {
  ASSIGN_OR_RETURN(const Sequence sequence, Sequence::Of(job));
  TaskGroup tasks(pool_, cancelled);
  JobRun run(job, sequence, files, tasks);
  RETURN_IF_ERROR(run.Prepare(scenes_));
  return run.Run(sink);
}

}  // namespace frameproof
