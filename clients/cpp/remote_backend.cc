#include "clients/cpp/backend.h"
#include "clients/cpp/connection.h"
#include "clients/cpp/uploads.h"

namespace frameproof {
namespace {

using Progress = Connection::Progress;

// Each moves the job past what a response delivered, so that a new stream would resume there.
Progress Advance(const pb::RenderSequenceResponse& response, pb::Job& job) {
  if (response.done() == response.total()) return Progress::kAll;
  if (response.frames().empty()) return Progress::kNone;
  job.set_first_frame(response.frames().rbegin()->index() + 1);
  return Progress::kSome;
}

Progress Advance(const pb::DiffManyResponse& response, pb::DiffJob& job) {
  job.set_first_pair(job.first_pair() + response.comparisons_size());
  return job.first_pair() == job.pairs_size() ? Progress::kAll : Progress::kSome;
}

// Sends the job, and reads responses until the stream ends, sending files when asked.
template <typename Request, typename Response>
absl::StatusOr<Progress> Talk(Connection::Stream& stream, Request& request, const Uploads& uploads,
                              const Sink<Response>& sink) {
  stream.Write(request);
  Progress progress = Progress::kNone;
  std::string pieces;
  for (Response response; progress != Progress::kAll && stream.Read(response);) {
    if (response.has_piece()) {
      pieces += response.piece().data();
      if (!response.piece().last()) continue;
      if (!response.ParseFromString(std::exchange(pieces, {})))
        return absl::DataLossError("the daemon's reply is damaged");
    }
    RETURN_IF_ERROR(uploads.Send<Request>(response.missing(), stream));
    if (!response.missing().empty()) continue;
    progress = std::max(progress, Advance(response, *request.mutable_job()));
    RETURN_IF_ERROR(sink(response));
  }
  return progress;
}

class GrpcBackend final : public Backend {
 public:
  explicit GrpcBackend(std::unique_ptr<Connection> connection)
      : connection_(std::move(connection)) {}

  absl::Status Run(const pb::Job& job, const Sink<pb::RenderSequenceResponse>& sink) override {
    return Call<pb::RenderSequenceRequest>(MethodPath(kRenderService, "RenderSequence"), job, sink,
                                           scenes_);
  }
  absl::Status Run(const pb::DiffJob& job, const Sink<pb::DiffManyResponse>& sink) override {
    return Call<pb::DiffManyRequest>(MethodPath(kRenderService, "DiffMany"), job, sink);
  }

 private:
  template <typename Request, typename Job, typename Response, typename... Known>
  absl::Status Call(const std::string& method, const Job& job, const Sink<Response>& sink,
                    Known&... known) {
    Request request;
    *request.mutable_job() = job;
    Uploads uploads;
    RETURN_IF_ERROR(uploads.Prepare(*request.mutable_job(), known...));
    // gRPC's own error for a large request is that of a busy daemon, and would be retried.
    RETURN_IF_ERROR(CheckRange("the request, in bytes",
                               static_cast<int64_t>(request.ByteSizeLong()), 0, kRequestBytes));
    return connection_->Converse(
        method, [&](Connection::Stream& stream) { return Talk(stream, request, uploads, sink); });
  }

  std::unique_ptr<Connection> connection_;
  SceneFiles scenes_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Backend>> RemoteBackend(const ServerOptions& server) {
  ASSIGN_OR_RETURN(std::unique_ptr<Connection> connection, Connection::Open(server));
  return std::make_unique<GrpcBackend>(std::move(connection));
}

}  // namespace frameproof
