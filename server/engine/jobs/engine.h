#pragma once

#include <functional>

#include "absl/status/status.h"
#include "frameproof/v1/requests.pb.h"
#include "server/engine/jobs/file_source.h"
#include "server/engine/tasks/lru_cache.h"
#include "server/engine/tasks/task_group.h"

namespace frameproof {

class SharedScene;
struct GameSetup;

// Takes a stream's messages, in order, on the calling thread. An error ends the work.
template <typename Response>
using Sink = std::function<absl::Status(Response& response)>;

// Runs requests, for the daemon and for the command line alike. Any number of threads may call it;
// the work is done on its own pool. Errors start with the path of the field at fault.
class Engine {
 public:
  struct Options {
    int threads = AvailableCores();
    int64_t scene_cache_bytes = int64_t{256} << 20;
    // A job on captures uses fewer threads, if that keeps its pictures and files within this.
    int64_t working_bytes = int64_t{2} << 30;
    // A job of one frame then runs on its caller's thread.
    bool callers_may_work = false;
  };

  explicit Engine(const Options& options)
      : callers_may_work_(options.callers_may_work),
        working_bytes_(options.working_bytes),
        scenes_(options.scene_cache_bytes),
        pool_(options.threads) {}

  // `sink` hears of progress every few milliseconds of work, even if there are no frames to send.
  absl::Status Run(const pb::Job& job, const FileSource& files,
                   const Sink<pb::RenderSequenceResponse>& sink,
                   const Cancelled& cancelled = nullptr);
  // The same, with frames from a game in place of the job's scene. No request can reach this.
  absl::Status Run(const pb::Job& job, const GameSetup& game, const FileSource& files,
                   const Sink<pb::RenderSequenceResponse>& sink);
  absl::Status Run(const pb::DiffJob& job, const FileSource& files,
                   const Sink<pb::DiffManyResponse>& sink, const Cancelled& cancelled = nullptr);
  // Compiles the scene, so that jobs with the same scene and files find it ready.
  absl::StatusOr<pb::ReadSceneResponse> CompileScene(const pb::Job& job, const FileSource& files);

  WorkerPool& pool() { return pool_; }
  int64_t cached_bytes() { return scenes_.used(); }
  void ClearCache() { scenes_.Clear(); }

 private:
  bool callers_may_work_;
  int64_t working_bytes_;
  LruCache<SharedScene> scenes_;
  WorkerPool pool_;
};

}  // namespace frameproof
