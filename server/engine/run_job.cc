// Runs a Job: splits its frames into chunks for the pool, and puts the results back in order.

#include "absl/container/flat_hash_map.h"
#include "server/checks/digest.h"
#include "server/checks/words.h"
#include "server/engine/captured_footage.h"
#include "server/engine/claim_runner.h"
#include "server/engine/engine.h"
#include "server/engine/frame_reporter.h"
#include "server/engine/free_list.h"
#include "server/engine/rendered_footage.h"

namespace frameproof {
namespace {

// A chunk is a few milliseconds of work: long enough to hide the cost of handing it over, and
// short enough not to keep small requests waiting.
constexpr int64_t kChunkPixels = int64_t{32} << 20;
constexpr int64_t kReportedChunkPixels = int64_t{2} << 20;

const pb::Scene& SceneOf(const pb::Job& job) {
  static const pb::Scene& kValley = *[] {
    auto* scene = new pb::Scene;
    scene->mutable_world();
    return scene;
  }();
  return job.has_scene() ? job.scene() : kValley;
}

// Equal keys mean equal scenes. The reverse needn't hold, since a miss costs only time.
std::string SceneKey(const pb::Job& job) {
  const std::string scene = SceneOf(job).SerializeAsString();
  std::string key = absl::StrCat(scene.size(), ":", scene);
  for (const pb::File& file : job.files()) {
    const std::string& hash = file.data().empty() ? file.sha256() : Sha256(file.data());
    absl::StrAppend(&key, file.name().size(), ":", file.name(), hash.size(), ":", hash);
  }
  return key;
}

bool NeedsFiles(const pb::Claim& claim) {
  return !claim.palette().file().empty() || !claim.text_fits().table().empty();
}

class JobRun {
 public:
  JobRun(const pb::Job& job, const Sequence& sequence, const FileSource& files, WorkerPool& pool)
      : job_(job),
        sequence_(sequence),
        files_(files),
        pool_(pool),
        reports_frames_(job.has_output() || !job.goldens().empty()) {}

  absl::Status Prepare(LruCache<SharedScene>& scenes) {
    if (!reports_frames_ && job_.claims().empty()) {
      return Invalid(
          "claims: there are none, and no frames were asked for, so there is nothing to do");
    }
    RETURN_IF_ERROR(CheckRange("claims", job_.claims_size(), 0, limits::kRegions));
    RETURN_IF_ERROR(CheckRange("first_frame", job_.first_frame(), 0, sequence_.size()));
    RETURN_IF_ERROR(CheckRange("only_frame", job_.only_frame(), 0, sequence_.size() - 1));
    if (job_.has_simulator() && !job_.has_capture())
      return Invalid("simulator: it applies only to captured frames");
    if (job_.has_capture() || std::ranges::any_of(job_.claims(), NeedsFiles))
      RETURN_IF_ERROR(OpenNamedFiles());
    ASSIGN_OR_RETURN(footage_, job_.has_capture() ? CapturedFootage(job_, sequence_, read_)
                                                  : PrepareScene(scenes));
    ASSIGN_OR_RETURN(questions_, FrameQuestions::Read(job_, sequence_, *footage_));
    const ClaimContext context{footage_->layers(), sequence_, read_, footage_->canvas(),
                               footage_->variables()};
    for (int i = 0; i < job_.claims_size(); ++i) {
      ASSIGN_OR_RETURN(claims_.emplace_back(),
                       In(Item("claims", i), PrepareClaim(job_.claims(i), context)));
    }
    results_.resize(claims_.size());
    NoteUnpaired();
    return absl::OkStatus();
  }

  absl::Status Run(const Sink<pb::RenderSequenceResponse>& sink) {
    const bool in_order = std::ranges::any_of(claims_, &Claim::needs_order);
    const int64_t end = job_.has_only_frame() ? job_.only_frame() + 1 : sequence_.size();
    first_reported_ = std::max(job_.first_frame(), job_.only_frame());
    const int64_t begin = in_order ? 0 : claims_.empty() ? first_reported_ : job_.only_frame();
    const int64_t chunk = ChunkFrames(end - begin);

    pb::RenderSequenceResponse response;
    for (const std::string& warning : warnings_) response.add_warnings(warning);
    response.set_total(sequence_.size());
    const auto start = [&](int64_t i) {
      return Start(begin + i * chunk, std::min(end, begin + (i + 1) * chunk));
    };
    const auto finish = [&](absl::StatusOr<Chunk> done) {
      RETURN_IF_ERROR(done.status());
      for (size_t i = 0; i < results_.size(); ++i)
        Accumulate(std::move(done->claims[i]), results_[i]);
      response.mutable_frames()->Swap(&done->frames);
      response.set_done(done->end);
      // The last frames go out with the claims.
      if (done->end == end) return absl::OkStatus();
      RETURN_IF_ERROR(sink(response));
      response.Clear();
      response.set_total(sequence_.size());
      return absl::OkStatus();
    };
    const auto nothing_left = [&] {
      return !reports_frames_ && std::ranges::all_of(results_, IsSettled);
    };
    RETURN_IF_ERROR(pool_.RunInOrder(CeilDiv(end - begin, chunk),
                                     in_order ? 1 : 2 * int64_t{pool_.size()}, start, finish,
                                     nothing_left));
    for (int i = 0; i < job_.claims_size(); ++i) {
      const bool pairs = claims_[i].pairs_cameras || claims_[i].pairs_ticks;
      if (pairs && !IsSettled(results_[i]) && results_[i].figures().examined() > 0)
        results_[i].set_reason(unchecked_);
      Conclude(job_.claims(i), claims_[i], results_[i]);
      *response.add_claims() = std::move(results_[i]);
    }
    response.set_done(sequence_.size());
    return sink(response);
  }

 private:
  struct Chunk {
    int64_t end;
    google::protobuf::RepeatedPtrField<pb::Frame> frames;
    std::vector<pb::ClaimResult> claims;
  };

  struct Worker {
    FrameCache frames;
    FrameReporter reporter;
    ClaimRunner claims;
  };

  // A claim says nothing of a frame that it has no other to compare with. Without a golden, that
  // frame would pass unseen.
  void NoteUnpaired() {
    const std::vector<int64_t> frames =
        sequence_.Unpaired(std::ranges::any_of(claims_, &Claim::pairs_cameras),
                           std::ranges::any_of(claims_, &Claim::pairs_ticks));
    if (frames.empty() || job_.has_only_frame()) return;
    const std::string note =
        absl::StrCat("no claim compares ", Counted(std::ssize(frames), "frame"), ", starting with ",
                     Quoted(sequence_.Name(frames[0])),
                     ": each needs another that differs only in its camera, or only in its tick");
    (job_.goldens().empty() ? unchecked_ : warnings_.emplace_back()) = note;
  }

  absl::Status OpenNamedFiles() {
    if (read_) return absl::OkStatus();
    std::vector<const pb::File*> listed;
    for (const pb::File& file : job_.files()) {
      if (!by_name_.emplace(file.name(), &file).second) {
        return Invalid(Item("files", std::ssize(listed)), ".name: \"", file.name(),
                       "\" is given twice");
      }
      listed.push_back(&file);
    }
    ASSIGN_OR_RETURN(OpenFiles open, At("files", files_(listed)));
    read_ = [this, open = std::move(open)](const std::string& name) {
      if (const auto found = by_name_.find(name); found != by_name_.end())
        return open(*found->second);
      pb::File unlisted;
      unlisted.set_name(name);
      return open(unlisted);
    };
    return absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<Footage>> PrepareScene(LruCache<SharedScene>& scenes) {
    const std::string key = SceneKey(job_);
    std::shared_ptr<SharedScene> shared = scenes.Find(key);
    if (!shared) {
      RETURN_IF_ERROR(OpenNamedFiles());
      ASSIGN_OR_RETURN(
          std::unique_ptr<const Scene> scene,
          In("scene", pool_.Submit([&] { return Scene::Compile(SceneOf(job_), read_); }).get()));
      shared = std::make_shared<SharedScene>(std::move(scene));
      scenes.Insert(key, shared, shared->bytes());
    }
    warnings_ = shared->scene().assets().warnings;
    return RenderedFootage(std::move(shared), sequence_);
  }

  int64_t ChunkFrames(int64_t frames) const {
    const int64_t pixels =
        std::max<int64_t>(footage_->canvas().value_or(Size{1024, 512}).area(), 1 << 15);
    const int64_t by_work = (reports_frames_ ? kReportedChunkPixels : kChunkPixels) / pixels;
    return std::max<int64_t>(1, std::min(by_work, frames / (4 * int64_t{pool_.size()})));
  }

  absl::StatusOr<std::function<absl::StatusOr<Chunk>()>> Start(int64_t begin, int64_t end) {
    std::vector<const pb::File*> needed;
    for (int64_t i = std::max(begin, first_reported_);
         i < std::min<int64_t>(end, job_.goldens_size()); ++i) {
      needed.push_back(&job_.goldens(static_cast<int>(i)));
    }
    OpenFiles goldens;
    if (!needed.empty()) {
      ASSIGN_OR_RETURN(goldens, At("goldens", files_(needed)));
    }
    Chunk chunk{end, {}, std::vector<pb::ClaimResult>(results_.size())};
    for (size_t i = 0; i < results_.size(); ++i) chunk.claims[i].set_reason(results_[i].reason());
    return [this, begin, goldens = std::move(goldens), chunk = std::move(chunk)]() mutable {
      return workers_.With(
          [&] { return MakeWorker(); },
          [&](Worker& worker) { return Work(worker, begin, goldens, std::move(chunk)); });
    };
  }

  std::unique_ptr<Worker> MakeWorker() const {
    return std::unique_ptr<Worker>(new Worker{FrameCache(*footage_),
                                              {job_, sequence_, *footage_, questions_},
                                              {job_, sequence_, claims_}});
  }

  absl::StatusOr<Chunk> Work(Worker& worker, int64_t begin, const OpenFiles& goldens,
                             Chunk chunk) const {
    for (int64_t index = begin; index < chunk.end; ++index) {
      if (reports_frames_ && index >= first_reported_) {
        RETURN_IF_ERROR(worker.reporter.Report(worker.frames, index, goldens, *chunk.frames.Add()));
      }
      RETURN_IF_ERROR(worker.claims.Examine(worker.frames, index, chunk.claims));
    }
    return chunk;
  }

  const pb::Job& job_;
  const Sequence& sequence_;
  const FileSource& files_;
  WorkerPool& pool_;
  const bool reports_frames_;
  int64_t first_reported_ = 0;

  absl::flat_hash_map<absl::string_view, const pb::File*> by_name_;
  FileReader read_;
  std::vector<std::string> warnings_;
  std::string unchecked_;
  std::unique_ptr<Footage> footage_;
  FrameQuestions questions_;
  std::vector<Claim> claims_;
  std::vector<pb::ClaimResult> results_;
  FreeList<Worker> workers_;
};

}  // namespace

absl::Status Engine::Run(const pb::Job& job, const FileSource& files,
                         const Sink<pb::RenderSequenceResponse>& sink) {
  ASSIGN_OR_RETURN(const Sequence sequence, Sequence::Of(job));
  JobRun run(job, sequence, files, pool_);
  RETURN_IF_ERROR(run.Prepare(scenes_));
  return run.Run(sink);
}

}  // namespace frameproof
