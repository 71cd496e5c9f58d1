#include "server/rpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>

#include "absl/strings/match.h"
#include "frameproof/v1/service.grpc.pb.h"
#include "server/checks/words.h"
#include "server/engine/unary.h"
#include "server/rpc/pieces.h"

namespace frameproof {
namespace {

// What a stock client accepts.
constexpr size_t kMaxUnaryReply = size_t{4} << 20;
constexpr int kMaxRequest = limits::kFileBytes + (4 << 20);
// A status travels in metadata, of which stock clients accept 8 KiB, at up to three bytes a byte.
constexpr size_t kMaxErrorBytes = 2400;

grpc::Status ToGrpc(const absl::Status& status) {
  const std::string message = Printable(status.message());
  if (message.size() <= kMaxErrorBytes)
    return {static_cast<grpc::StatusCode>(status.code()), message};
  // The start says where, and the end says why.
  return {static_cast<grpc::StatusCode>(status.code()),
          Printable(absl::StrCat(message.substr(0, kMaxErrorBytes / 2), "...",
                                 message.substr(message.size() - kMaxErrorBytes / 2)))};
}

// One call of RenderSequence or DiffMany.
template <typename Response, typename Request>
class StreamCall {
 public:
  StreamCall(grpc::ServerContext& context, grpc::ServerReaderWriter<Response, Request>& stream)
      : context_(context), stream_(stream) {}

  absl::Status Serve(Engine& engine, ContentStore& content) {
    Request first;
    if (!stream_.Read(&first) || !first.has_job())
      return Invalid("job: the first message must give it");
    return engine.Run(first.job(), content.ForCall(std::bind_front(&StreamCall::Fetch, this)),
                      [this](Response& response) { return Send(response); });
  }

 private:
  absl::Status Send(const Response& response) {
    const auto send_piece = [&](pb::Piece& piece) {
      Response part;
      part.mutable_piece()->Swap(&piece);
      return stream_.Write(part);
    };
    const bool sent =
        !context_.IsCancelled() && (response.ByteSizeLong() <= kPieceBytes
                                        ? stream_.Write(response)
                                        : SendInPieces(response.SerializeAsString(), send_piece));
    return sent ? absl::OkStatus() : absl::CancelledError("the call was cancelled");
  }

  absl::Status Fetch(std::span<const std::string> hashes, const ContentStore::Receive& receive) {
    Response ask;
    for (const std::string& hash : hashes) ask.add_missing(hash);
    RETURN_IF_ERROR(Send(ask));
    for (const std::string& hash : hashes) {
      std::string bytes;
      for (Request part; !part.upload().last(); bytes += part.upload().data()) {
        if (!stream_.Read(&part) || !part.has_upload()) {
          return absl::FailedPreconditionError(
              absl::StrCat("the daemon asked for ", hash, ", and it was not sent"));
        }
        RETURN_IF_ERROR(CheckRange("upload", std::ssize(bytes) + std::ssize(part.upload().data()),
                                   0, limits::kFileBytes));
      }
      RETURN_IF_ERROR(receive(std::move(bytes)));
    }
    return absl::OkStatus();
  }

  grpc::ServerContext& context_;
  grpc::ServerReaderWriter<Response, Request>& stream_;
};

class Service final : public pb::FrameproofService::Service {
 public:
  Service(Engine& engine, ContentStore& content) : engine_(engine), content_(content) {}

  grpc::Status Render(grpc::ServerContext* context, const pb::RenderRequest* request,
                      pb::RenderResponse* response) override {
    return Unary(*context, *request, *response, "RenderSequence");
  }
  grpc::Status CheckClaims(grpc::ServerContext* context, const pb::CheckClaimsRequest* request,
                           pb::CheckClaimsResponse* response) override {
    return Unary(*context, *request, *response, "RenderSequence");
  }
  grpc::Status MeasureText(grpc::ServerContext* context, const pb::MeasureTextRequest* request,
                           pb::MeasureTextResponse* response) override {
    return Unary(*context, *request, *response, "RenderSequence");
  }
  grpc::Status Diff(grpc::ServerContext* context, const pb::DiffRequest* request,
                    pb::DiffResponse* response) override {
    return Unary(*context, *request, *response, "DiffMany");
  }
  grpc::Status RenderSequence(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<pb::RenderSequenceResponse, pb::RenderSequenceRequest>* stream)
      override {
    return ToGrpc(StreamCall(*context, *stream).Serve(engine_, content_));
  }
  grpc::Status DiffMany(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<pb::DiffManyResponse, pb::DiffManyRequest>* stream) override {
    return ToGrpc(StreamCall(*context, *stream).Serve(engine_, content_));
  }

 private:
  template <typename Request, typename Response>
  grpc::Status Unary(grpc::ServerContext& context, const Request& request, Response& response,
                     absl::string_view streaming_method) {
    absl::StatusOr<Response> answer =
        Answer(engine_, request, content_.ForCall(), [&] { return context.IsCancelled(); });
    if (!answer.ok()) return ToGrpc(answer.status());
    if (answer->ByteSizeLong() > kMaxUnaryReply) {
      return {grpc::OUT_OF_RANGE, absl::StrCat("the reply would pass 4 MiB; use ", streaming_method,
                                               ", which sends it in pieces")};
    }
    response.Swap(&*answer);
    return grpc::Status::OK;
  }

  Engine& engine_;
  ContentStore& content_;
};

class RunningServer final : public GrpcServer {
 public:
  RunningServer(Engine& engine, ContentStore& content) : service_(engine, content) {}

  absl::Status Listen(const std::string& address) {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    int port = 0;
    grpc::ServerBuilder builder;
    builder.AddListeningPort(address, grpc::InsecureServerCredentials(), &port);
    // By default, a second daemon would silently share the port.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.SetMaxReceiveMessageSize(kMaxRequest);
    builder.RegisterService(&service_);
    server_ = builder.BuildAndStart();
    if (!server_)
      return absl::UnavailableError(absl::StrCat("can't listen on ", address, "; is it in use?"));
    server_->GetHealthCheckService()->SetServingStatus(pb::FrameproofService::service_full_name(),
                                                       true);
    address_ = absl::EndsWith(address, ":0")
                   ? absl::StrCat(address.substr(0, address.size() - 1), port)
                   : address;
    return absl::OkStatus();
  }

  const std::string& address() const override { return address_; }

  void Drain(std::chrono::seconds patience) override {
    server_->GetHealthCheckService()->Shutdown();
    server_->Shutdown(std::chrono::system_clock::now() + patience);
  }

 private:
  Service service_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(const std::string& address,
                                                              Engine& engine,
                                                              ContentStore& content) {
  auto server = std::make_unique<RunningServer>(engine, content);
  RETURN_IF_ERROR(server->Listen(address));
  return server;
}

}  // namespace frameproof
