#include "clients/cpp/backend.h"

#include "clients/cpp/job_paths.h"
#include "clients/files/local_files.h"

namespace frameproof {
namespace {

absl::StatusOr<OpenFiles> LocalFiles(std::span<const pb::File* const> /*files*/) {
  return [](const pb::File& file) { return ReadOrFindAsset(file.name()); };
}

class LocalBackend final : public Backend {
 public:
  absl::Status Run(const pb::Job& job, const Sink<pb::RenderSequenceResponse>& sink) override {
    return engine_.Run(job, LocalFiles, sink);
  }
  absl::Status Run(const pb::DiffJob& job, const Sink<pb::DiffManyResponse>& sink) override {
    return engine_.Run(job, LocalFiles, sink);
  }

 private:
  Engine engine_{{.callers_may_work = true}};
};

}  // namespace

absl::StatusOr<std::unique_ptr<Backend>> Backend::Open(const ServerOptions& server) {
  if (server.address.empty()) return std::make_unique<LocalBackend>();
  return RemoteBackend(server);
}

absl::Status RunWithGame(const pb::Job& job, const GameSetup& game,
                         const Sink<pb::RenderSequenceResponse>& sink) {
  // Cases that run at once share its threads.
  static Engine engine({});
  return engine.Run(job, game, LocalFiles, sink);
}

}  // namespace frameproof
