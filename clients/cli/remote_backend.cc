#include <grpcpp/grpcpp.h>

#include <thread>

#include "clients/cli/backend.h"
#include "clients/cli/uploads.h"
#include "frameproof/v1/service.grpc.pb.h"
#include "server/rpc/pieces.h"

namespace frameproof {
namespace {

// Of calls in a row that bring nothing new. The waits between them add up to 1.5 s.
constexpr int kAttempts = 5;
constexpr std::chrono::milliseconds kFirstWait{100};

// Each moves the job past what a response delivered, and returns whether that was anything.
bool Advance(const pb::RenderSequenceResponse& response, pb::Job& job) {
  if (response.frames().empty()) return false;
  job.set_first_frame(response.frames().rbegin()->index() + 1);
  return true;
}

bool Advance(const pb::DiffManyResponse& response, pb::DiffJob& job) {
  job.set_first_pair(job.first_pair() + response.comparisons_size());
  return !response.comparisons().empty();
}

// Reads responses until the stream ends, sending files when asked and joining pieces.
template <typename Request, typename Response>
absl::Status Converse(grpc::ClientReaderWriter<Request, Response>& stream, const Uploads& uploads,
                      const Sink<Response>& sink) {
  const auto upload = [&](pb::Piece& piece) {
    Request part;
    part.mutable_upload()->Swap(&piece);
    return stream.Write(part);
  };
  std::string pieces;
  for (Response response; stream.Read(&response);) {
    if (response.has_piece()) {
      pieces += response.piece().data();
      if (!response.piece().last()) continue;
      if (!response.ParseFromString(std::exchange(pieces, {})))
        return absl::DataLossError("the daemon's reply is damaged");
    }
    if (response.missing().empty()) RETURN_IF_ERROR(sink(response));
    for (const std::string& hash : response.missing()) {
      ASSIGN_OR_RETURN(const Bytes bytes, uploads.Read(hash));
      // If the stream broke, its status says why.
      if (!SendInPieces(*bytes, upload)) break;
    }
  }
  return absl::OkStatus();
}

class GrpcBackend final : public Backend {
 public:
  explicit GrpcBackend(const std::string& server) : server_(server) {
    grpc::ChannelArguments arguments;
    // Otherwise a proxy variable would capture even loopback.
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, static_cast<int>(kFirstWait.count()));
    arguments.SetLoadBalancingPolicyName("round_robin");
    stub_ = pb::FrameproofService::NewStub(
        grpc::CreateCustomChannel(server, grpc::InsecureChannelCredentials(), arguments));
  }

  absl::Status Run(const pb::Job& job, const Sink<pb::RenderSequenceResponse>& sink) override {
    return Call<pb::RenderSequenceRequest>(
        job, sink, [&](grpc::ClientContext* context) { return stub_->RenderSequence(context); });
  }
  absl::Status Run(const pb::DiffJob& job, const Sink<pb::DiffManyResponse>& sink) override {
    return Call<pb::DiffManyRequest>(
        job, sink, [&](grpc::ClientContext* context) { return stub_->DiffMany(context); });
  }

 private:
  // A stream that breaks is opened again from where it got to.
  template <typename Request, typename Job, typename Response, typename Open>
  absl::Status Call(const Job& job, const Sink<Response>& sink, Open open) {
    Request request;
    *request.mutable_job() = job;
    Uploads uploads;
    RETURN_IF_ERROR(uploads.Prepare(*request.mutable_job()));
    for (int failures = 0;; std::this_thread::sleep_for(kFirstWait * (1 << (failures - 1)))) {
      grpc::ClientContext context;
      const auto stream = open(&context);
      stream->Write(request);
      absl::Status local = Converse<Request, Response>(*stream, uploads, [&](Response& response) {
        if (Advance(response, *request.mutable_job())) failures = 0;
        return sink(response);
      });
      if (!local.ok()) context.TryCancel();
      const grpc::Status remote = stream->Finish();
      if (!local.ok()) return local;
      if (remote.error_code() != grpc::UNAVAILABLE) {
        return {static_cast<absl::StatusCode>(remote.error_code()), remote.error_message()};
      }
      if (++failures == kAttempts) {
        return absl::UnavailableError(
            absl::StrCat("can't reach a daemon at ", server_, ": ", remote.error_message()));
      }
    }
  }

  std::string server_;
  std::unique_ptr<pb::FrameproofService::Stub> stub_;
};

}  // namespace

std::unique_ptr<Backend> RemoteBackend(const std::string& server) {
  return std::make_unique<GrpcBackend>(server);
}

}  // namespace frameproof
