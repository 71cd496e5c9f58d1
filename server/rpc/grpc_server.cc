#include "server/rpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/method_handler.h>
#include <grpcpp/support/server_interceptor.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <list>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "absl/synchronization/mutex.h"
#include "grpc/health/v1/health.pb.h"

namespace frameproof {
namespace {

using grpc::ByteBuffer;
using Stream = grpc::ServerReaderWriter<ByteBuffer, ByteBuffer>;

absl::string_view AuthorizationOf(const grpc::ServerContextBase& context) {
  const auto found = context.client_metadata().find("authorization");
  if (found == context.client_metadata().end()) return "";
  return {found->second.data(), found->second.size()};
}

class Refusal final : public grpc::experimental::Interceptor {
 public:
  explicit Refusal(grpc::ServerContextBase& context) : context_(context) {}

  void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
    grpc_call_cancel_with_status(context_.c_call(), GRPC_STATUS_UNAUTHENTICATED,
                                 "this daemon needs a bearer token", nullptr);
    batch->Proceed();
  }

 private:
  grpc::ServerContextBase& context_;
};

// Reflection is gRPC's own service, and each of its streams holds a thread. So it needs a token
// too.
class ReflectionGate final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  explicit ReflectionGate(const Gatekeeper& gatekeeper) : gatekeeper_(gatekeeper) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* call) override {
    const bool refused =
        absl::StartsWith(absl::NullSafeStringView(call->method()), "/grpc.reflection.") &&
        !gatekeeper_.Identify(AuthorizationOf(*call->server_context())).ok();
    return refused ? new Refusal(*call->server_context()) : nullptr;
  }

 private:
  const Gatekeeper& gatekeeper_;
};

class GrpcCall final : public Call {
 public:
  GrpcCall(grpc::ServerContext& context, Stream& stream) : context_(context), stream_(&stream) {}
  GrpcCall(grpc::ServerContext& context, const ByteBuffer& request, ByteBuffer& response)
      : context_(context), request_(request), response_(&response) {}

  absl::string_view protocol() const override { return "grpc"; }
  std::string peer() const override { return context_.peer(); }
  bool IsCancelled() override { return context_.IsCancelled(); }
  // The client's own clock may run out, and cancel, a moment before this one.
  bool IsLate() const override {
    return context_.deadline() <= std::chrono::system_clock::now() + std::chrono::milliseconds(5);
  }

  absl::string_view authorization() const override { return AuthorizationOf(context_); }

  absl::Status Read(google::protobuf::Message& request) override {
    if (stream_ != nullptr && !stream_->Read(&request_)) {
      if (IsCancelled()) return CallCancelled();
      return absl::FailedPreconditionError("the daemon needed another message, and none was sent");
    }
    const absl::Cleanup release = [&] { request_.Clear(); };
    grpc::ProtoBufferReader bytes(&request_);
    return ParseRequest(bytes, request);
  }

  absl::Status Write(const google::protobuf::Message& response) override {
    const grpc::Slice slice(response.ByteSizeLong());
    response.SerializeWithCachedSizesToArray(const_cast<uint8_t*>(slice.begin()));
    ByteBuffer bytes(&slice, 1);
    if (stream_ != nullptr) return stream_->Write(bytes) ? absl::OkStatus() : CallCancelled();
    response_->Swap(&bytes);
    return absl::OkStatus();
  }

 private:
  grpc::ServerContext& context_;
  Stream* stream_ = nullptr;
  ByteBuffer request_;
  ByteBuffer* response_ = nullptr;
};

// Registers methods as generated code would, but on bytes, so that the API does the parsing.
class Service final : public grpc::Service {
 public:
  Service(Api& api, const std::string& name) {
    for (const Method& method : api.methods()) {
      if (method.service == name) Add(api, method);
    }
  }

 private:
  void Add(Api& api, const Method& method) {
    namespace internal = grpc::internal;
    const auto serve = [&api, &method](GrpcCall call) {
      const absl::Status status = api.Serve(method, call);
      return grpc::Status(static_cast<grpc::StatusCode>(status.code()),
                          std::string(status.message()));
    };
    const char* path = paths_.emplace_back(method.path()).c_str();
    if (method.streams) {
      AddMethod(new internal::RpcServiceMethod(
          path, internal::RpcMethod::BIDI_STREAMING,
          new internal::BidiStreamingHandler<Service, ByteBuffer, ByteBuffer>(
              [serve](Service* /*self*/, grpc::ServerContext* context, Stream* stream) {
                return serve({*context, *stream});
              },
              this)));
      return;
    }
    AddMethod(new internal::RpcServiceMethod(
        path, internal::RpcMethod::NORMAL_RPC,
        new internal::RpcMethodHandler<Service, ByteBuffer, ByteBuffer>(
            [serve](Service* /*self*/, grpc::ServerContext* context, const ByteBuffer* request,
                    ByteBuffer* response) { return serve({*context, *request, *response}); },
            this)));
  }

  std::list<std::string> paths_;
};

// gRPC's own health service brings threads that take other calls' messages and hand them over,
// which costs each call a tenth of its time. This one has Check, and no Watch.
class HealthService final : public grpc::Service {
 public:
  explicit HealthService(const Api& api) {
    namespace internal = grpc::internal;
    using grpc::health::v1::HealthCheckRequest;
    using grpc::health::v1::HealthCheckResponse;
    const auto check = [&api](HealthService* /*self*/, grpc::ServerContext* /*context*/,
                              const HealthCheckRequest* request, HealthCheckResponse* response) {
      if (!request->service().empty() &&
          std::ranges::count(api.methods(), request->service(), &Method::service) == 0)
        return grpc::Status(grpc::NOT_FOUND, "there is no such service");
      response->set_status(HealthCheckResponse::SERVING);
      return grpc::Status::OK;
    };
    AddMethod(new internal::RpcServiceMethod(
        "/grpc.health.v1.Health/Check", internal::RpcMethod::NORMAL_RPC,
        new internal::RpcMethodHandler<HealthService, HealthCheckRequest, HealthCheckResponse>(
            check, this)));
  }
};

// gRPC would remove another daemon's socket, and take its place.
bool IsTakenUnixSocket(absl::string_view address) {
  if (!absl::ConsumePrefix(&address, "unix:")) return false;
  sockaddr_un socket_address{.sun_family = AF_UNIX};
  address.copy(socket_address.sun_path, sizeof(socket_address.sun_path) - 1);
  const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const absl::Cleanup closer = [&] { close(descriptor); };
  return connect(descriptor, reinterpret_cast<sockaddr*>(&socket_address),
                 sizeof(socket_address)) == 0;
}

std::shared_ptr<grpc::ServerCredentials> Credentials(const Tls& tls) {
  if (tls.key.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({tls.key, tls.certificate});
  return grpc::SslServerCredentials(options);
}

void Configure(const Api& api, grpc::ServerBuilder& builder) {
  // By default, a second daemon would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.SetMaxReceiveMessageSize(kRequestBytes);
  // gRPC would inflate a message, to any size, before it checked that.
  for (const auto algorithm : {GRPC_COMPRESS_DEFLATE, GRPC_COMPRESS_GZIP})
    builder.SetCompressionAlgorithmSupportStatus(algorithm, false);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> gates;
  gates.push_back(std::make_unique<ReflectionGate>(api.gatekeeper()));
  builder.experimental().SetInterceptorCreators(std::move(gates));
  // Pings find clients that have vanished, and let clients find that the daemon has.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
  grpc::ResourceQuota quota;
  quota.Resize(std::max(api.network_bytes(), 2 * kRequestBytes));
  // The spare threads refuse calls with our own message, and answer reflection.
  quota.SetMaxThreads(api.options().max_calls + 32);
  builder.SetResourceQuota(quota);
  // Fewer would be ended and started again between calls.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 16);
}

class RunningServer final : public GrpcServer {
 public:
  absl::Status Listen(const std::string& address, const Tls& tls, Api& api) {
    // Debian's Abseil checks the order of gRPC's locks on every use.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    int port = 0;
    grpc::ServerBuilder builder;
    builder.AddListeningPort(address, Credentials(tls), &port);
    Configure(api, builder);
    for (const Method& method : api.methods()) {
      const auto [entry, is_new] = services_.try_emplace(method.service, api, method.service);
      if (is_new) builder.RegisterService(&entry->second);
    }
    builder.RegisterService(&health_.emplace(api));
    if (!IsTakenUnixSocket(address)) server_ = builder.BuildAndStart();
    if (!server_)
      return absl::UnavailableError(absl::StrCat("can't listen on ", address, "; is it in use?"));
    address_ =
        address.ends_with(":0") ? absl::StrCat(absl::StripSuffix(address, "0"), port) : address;
    return absl::OkStatus();
  }

  const std::string& address() const override { return address_; }

  void Drain(std::chrono::seconds patience) override {
    server_->Shutdown(std::chrono::system_clock::now() + patience);
  }

 private:
  std::map<std::string, Service> services_;
  std::optional<HealthService> health_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(const std::string& address,
                                                              const Tls& tls, Api& api) {
  auto server = std::make_unique<RunningServer>();
  RETURN_IF_ERROR(server->Listen(address, tls, api));
  return server;
}

}  // namespace frameproof
