// Runs a Job: splits its frames into chunks for the pool, and puts the results back in order.

#include "server/engine/frames/captured_frames.h"
#include "server/engine/frames/live_frames.h"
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
// A game repeats some work at each chunk's start and end, and keeps no other request waiting.
constexpr std::chrono::nanoseconds kGameChunkTime = std::chrono::milliseconds(500);
constexpr int64_t kFewestGameFrames = 64;
// These bound what a chunk's results hold, and what all of a job's threads draw at once.
constexpr int64_t kReportedChunkPixels = int64_t{4} << 20;
constexpr int64_t kPixelsAtOnce = int64_t{64} << 20;

bool NeedsFiles(pb::Claim claim) {
  return !std::ranges::all_of(FileFieldsOf(claim), &std::string::empty);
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
      frames_in_time_ = std::min(8 * count, count * ChunkTime() / (done.took + kChunkTime / 100));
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
    // Each chunk that is under way has a copy of the game to itself.
    const int64_t busiest = game_ != nullptr ? threads() : 2 * threads();
    const int64_t window =
        std::clamp<int64_t>(kPixelsAtOnce / FramePixels(), 1, in_order ? 1 : busiest);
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
      ASSIGN_OR_RETURN(provider_, CapturedFrames(job_, sequence_, read_));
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

  int64_t threads() const {
    return std::min<int64_t>(tasks_.threads(), provider_->pace().most_threads);
  }
  int64_t FramePixels() const {
    return std::max<int64_t>(provider_->pace().frame_size.area(), 1 << 15);
  }
  std::chrono::nanoseconds ChunkTime() const {
    return game_ != nullptr ? kGameChunkTime : kChunkTime;
  }

  // Near the end of a sequence they shrink, so that the threads finish together.
  int64_t ChunkFrames(int64_t left) const {
    int64_t frames = std::min(frames_in_time_,
                              game_ != nullptr && threads() == 1 ? left : left / (2 * threads()));
    if (game_ != nullptr) {
      // A game draws a chunk in order of its ticks, so at worst a partner is held for every frame.
      const int64_t pictures = 1 + 2 * (std::ssize(provider_->layers()) - lowest_layer_);
      frames =
          std::min(std::max(frames, kFewestGameFrames), kPixelsAtOnce / (FramePixels() * pictures));
    }
    if (reports_frames_) frames = std::min(frames, kReportedChunkPixels / FramePixels());
    return std::clamp<int64_t>(frames, 1, left);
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
    return std::unique_ptr<Worker>(new Worker{provider_->MakeSource(lowest_layer_),
                                              {job_, sequence_, *provider_, questions_},
                                              {job_, sequence_, *provider_, claims_}});
  }

  absl::StatusOr<Chunk> Work(Worker& worker, const OpenFiles& goldens, Chunk chunk) const {
    const Clock::time_point start = Clock::now();
    FrameSource& frames = *worker.frames;
    const auto list_partners = [&](int64_t index, std::vector<FrameId>& out) {
      worker.claims.ListPartners(index, out);
      if (reports_frames_) worker.reporter.ListPartners(index, out);
    };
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
  // How many would take kChunkTime, going by the last chunk.
  int64_t frames_in_time_ = 1;

  FileReader read_;
  std::vector<std::string> warnings_;
  std::unique_ptr<FrameProvider> provider_;
  FrameQuestions questions_;
  std::vector<Claim> claims_;
  // No check looks at a layer beneath this one.
  int lowest_layer_ = 0;
  Findings findings_;
  FreeList<Worker> workers_;
};

}  // namespace

absl::Status Engine::Run(const pb::Job& job, const FileSource& files,
                         const Sink<pb::RenderSequenceResponse>& sink, const Cancelled& cancelled) {
  ASSIGN_OR_RETURN(const Sequence sequence, Sequence::Of(job));
  TaskGroup tasks(pool_, cancelled);
  JobRun run(job, nullptr, sequence, files, tasks);
  RETURN_IF_ERROR(run.Prepare(scenes_));
  return run.Run(sink);
}

absl::Status Engine::Run(const pb::Job& job, const GameSetup& game, const FileSource& files,
                         const Sink<pb::RenderSequenceResponse>& sink) {
  ASSIGN_OR_RETURN(const Sequence sequence, Sequence::Of(job, /*is_game=*/true));
  TaskGroup tasks(pool_, nullptr);
  JobRun run(job, &game, sequence, files, tasks);
  RETURN_IF_ERROR(run.Prepare(scenes_));
  return run.Run(sink);
}

}  // namespace frameproof
