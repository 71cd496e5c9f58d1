#include "server/rpc/grpc_server.h"

#include <grpcpp/grpcpp.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "absl/strings/strip.h"
#include "absl/synchronization/mutex.h"
#include "server/rpc/call_threads.h"
#include "server/rpc/standard_services.h"

namespace frameproof {
namespace {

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
  std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> rules;
  rules.push_back(StandardServiceRules(api.gatekeeper(), api.draining()));
  builder.experimental().SetInterceptorCreators(std::move(rules));
  // Pings find clients that have vanished, and let clients find that the daemon has.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
  grpc::ResourceQuota quota;
  quota.Resize(std::max(api.network_bytes(), 2 * kRequestBytes));
  // For reflection. The API's calls have threads of their own.
  quota.SetMaxThreads(32);
  builder.SetResourceQuota(quota);
}

class RunningServer final : public GrpcServer {
 public:
  explicit RunningServer(Api& api) : api_(api) {}
  ~RunningServer() override {
    if (server_ && !drained_) Drain(std::chrono::system_clock::now());
  }

  absl::Status Listen(const std::string& address, const Tls& tls) {
    // Debian's Abseil checks the order of gRPC's locks on every use.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    EnableStandardServices();
    int port = 0;
    grpc::ServerBuilder builder;
    builder.AddListeningPort(address, Credentials(tls), &port);
    Configure(api_, builder);
    if (!IsTakenUnixSocket(address)) {
      threads_.emplace(builder, api_);
      server_ = builder.BuildAndStart();
    }
    if (!server_)
      return absl::UnavailableError(absl::StrCat("can't listen on ", address, "; is it in use?"));
    for (const char* service : kServices)
      server_->GetHealthCheckService()->SetServingStatus(service, true);
    threads_->Start();
    address_ =
        address.ends_with(":0") ? absl::StrCat(absl::StripSuffix(address, "0"), port) : address;
    return absl::OkStatus();
  }

  const std::string& address() const override { return address_; }

  void UpdateHealth() override {
    const bool serving = api_.IsServing();
    if (std::exchange(serving_, serving) != serving)
      server_->GetHealthCheckService()->SetServingStatus(serving);
  }

  void Drain(std::chrono::system_clock::time_point deadline) override {
    drained_ = true;
    api_.BeginDrain();
    server_->GetHealthCheckService()->Shutdown();
    server_->Shutdown(deadline);
    threads_->Stop();
  }

 private:
  Api& api_;
  bool serving_ = true;
  bool drained_ = false;
  std::optional<CallThreads> threads_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(const std::string& address,
                                                              const Tls& tls, Api& api) {
  auto server = std::make_unique<RunningServer>(api);
  RETURN_IF_ERROR(server->Listen(address, tls));
  return server;
}

}  // namespace frameproof
