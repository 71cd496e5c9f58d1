#include "clients/cpp/connection.h"

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include <random>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/synchronization/mutex.h"
#include "clients/cpp/proxy.h"
#include "clients/files/local_files.h"
#include "renderer/base/field_path.h"
#include "server/wire/address.h"
#include "server/wire/tokens.h"

namespace frameproof {
namespace {

using google::protobuf::Message;
using std::chrono::milliseconds;
using Progress = Connection::Progress;

constexpr milliseconds kFirstWait{100};
constexpr milliseconds kLongestWait{2000};
// How many attempts in a row may make no progress: about 3 seconds of them if the daemon is gone,
// and 5 minutes if it is busy.
constexpr int kAttemptsIfGone = 6;
constexpr int kAttemptsIfBusy = 200;

// Whether every address of a gRPC target is on this machine.
bool IsLocal(absl::string_view target) {
  if (absl::StartsWith(target, "unix:") || absl::StartsWith(target, "unix-abstract:")) return true;
  for (const char* scheme : {"ipv4:", "ipv6:", "dns:///"}) absl::ConsumePrefix(&target, scheme);
  const std::vector<absl::string_view> addresses = absl::StrSplit(target, ',');
  return std::ranges::all_of(addresses, IsLoopback, HostOf);
}

absl::StatusOr<std::string> ReadToken(const ServerOptions& server) {
  std::string source = "FRAMEPROOF_TOKEN";
  std::string text(absl::NullSafeStringView(std::getenv(source.c_str())));
  if (!server.token_file.empty()) {
    ASSIGN_OR_RETURN(const Bytes file, ReadFile(source = server.token_file));
    text = *file;
  } else if (text.empty()) {
    return "";
  }
  ASSIGN_OR_RETURN(const std::vector<Token> tokens, ParseTokens(source, text));
  return tokens[0].secret;
}

// Gives the error back the field path that it had in the daemon.
absl::Status FromGrpc(const grpc::Status& status, const grpc::ClientContext& context) {
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  const std::string message = status.error_message();
  const auto& metadata = context.GetServerTrailingMetadata();
  const auto found = metadata.find(kFieldMetadata);
  if (found == metadata.end()) return {code, message};
  const std::string field(found->second.begin(), found->second.end());
  absl::string_view reason = message;
  if (!absl::ConsumePrefix(&reason, field + ": ")) return {code, message};
  return AtField(field, absl::Status(code, reason));
}

// A proxy whose daemon dies, and a daemon that stops, break a stream in all these ways.
bool IsBroken(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsInternal(status) || absl::IsCancelled(status) ||
         absl::IsUnknown(status);
}

grpc::ByteBuffer Encoded(const Message& message) {
  grpc::Slice bytes(message.SerializeAsString());
  return {&bytes, 1};
}

// A call of any method, through gRPC's generic stub. Each operation waits for its own completion.
class GrpcStream final : public Connection::Stream {
 public:
  GrpcStream(const std::shared_ptr<grpc::Channel>& channel, const std::string& method,
             grpc::ClientContext& context, grpc::CompletionQueue& queue)
      : context_(context),
        queue_(queue),
        call_(grpc::GenericStub(channel).PrepareCall(&context, method, &queue_)) {
    // The headers go out with the first message, so starting gives no event.
    context.set_initial_metadata_corked(true);
    call_->StartCall(nullptr);
  }

  bool Read(Message& response) override {
    grpc::ByteBuffer bytes;
    call_->Read(&bytes, this);
    if (!Await()) return false;
    grpc::ProtoBufferReader reader(&bytes);
    damaged_ = !response.ParseFromZeroCopyStream(&reader);
    if (damaged_) context_.TryCancel();
    return !damaged_;
  }
  bool Write(const Message& request) override {
    call_->Write(Encoded(request), this);
    return Await();
  }
  void WriteLast(const Message& request) {
    call_->WriteLast(Encoded(request), {}, this);
    Await();
  }
  absl::Status Finish() {
    grpc::Status status;
    call_->Finish(&status, this);
    Await();
    return damaged_ ? absl::DataLossError("the daemon's reply is damaged")
                    : FromGrpc(status, context_);
  }

 private:
  bool Await() {
    void* tag = nullptr;
    bool ok = false;
    return queue_.Next(&tag, &ok) && ok;
  }

  grpc::ClientContext& context_;
  grpc::CompletionQueue& queue_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call_;
  bool damaged_ = false;
};

class GrpcConnection final : public Connection {
 public:
  GrpcConnection(std::string address, std::string token,
                 const std::optional<grpc::SslCredentialsOptions>& tls)
      : address_(std::move(address)),
        proxy_(ProxyFor(address_)),
        token_(std::move(token)),
        uses_tls_(tls) {
    // Debian's Abseil checks the order of gRPC's locks on every use.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    grpc::ChannelArguments arguments;
    // Left to itself, gRPC would send even loopback to a proxy.
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, proxy_.empty() ? 0 : 1);
    if (!proxy_.empty()) arguments.SetString(GRPC_ARG_HTTP_PROXY, proxy_);
    arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, static_cast<int>(kFirstWait.count()));
    arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500);
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
    arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
    arguments.SetLoadBalancingPolicyName("round_robin");
    channel_ = grpc::CreateCustomChannel(
        address_, tls ? grpc::SslCredentials(*tls) : grpc::InsecureChannelCredentials(), arguments);
  }

  absl::Status Call(const std::string& method, const Message& request, Message& response) override {
    return Retry(
        [&](grpc::ClientContext& context, grpc::CompletionQueue& queue, absl::Status& remote) {
          context.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(2));
          GrpcStream stream(channel_, method, context, queue);
          stream.WriteLast(request);
          const bool answered = stream.Read(response);
          remote = stream.Finish();
          if (remote.ok() && !answered) remote = absl::UnavailableError("its reply ended early");
          return absl::StatusOr<Progress>(remote.ok() ? Progress::kAll : Progress::kNone);
        });
  }

  absl::Status Converse(const std::string& method, const Conversation& talk) override {
    return Retry(
        [&](grpc::ClientContext& context, grpc::CompletionQueue& queue, absl::Status& remote) {
          GrpcStream stream(channel_, method, context, queue);
          absl::StatusOr<Progress> progress = talk(stream);
          if (!progress.ok()) context.TryCancel();
          remote = stream.Finish();
          if (remote.ok()) remote = absl::UnavailableError("its reply ended early");
          return progress;
        });
  }

 private:
  // attempt(context, queue, remote) gives its progress or its own error, and sets `remote` to the
  // daemon's.
  template <typename Attempt>
  absl::Status Retry(Attempt attempt) {
    grpc::CompletionQueue queue;
    int gone = 0;
    int busy = 0;
    while (true) {
      grpc::ClientContext context;
      if (!token_.empty()) context.AddMetadata("authorization", "Bearer " + token_);
      absl::Status remote;
      ASSIGN_OR_RETURN(const Progress progress, attempt(context, queue, remote));
      if (progress == Progress::kAll) return absl::OkStatus();
      if (progress == Progress::kSome) gone = busy = 0;
      const bool again = IsBroken(remote)
                             ? ++gone < kAttemptsIfGone
                             : absl::IsResourceExhausted(remote) && ++busy < kAttemptsIfBusy;
      if (!again) return Explained(remote);
      const milliseconds wait =
          std::min(kFirstWait * (1 << std::min(gone + busy - 1, 8)), kLongestWait);
      // Clients that were refused together must not come back together.
      const auto next = std::chrono::system_clock::now() +
                        wait * static_cast<int>(50 + std::random_device()() % 51) / 100;
      // gRPC reconnects only while a thread waits in it.
      channel_->WaitForConnected(next);
      std::this_thread::sleep_until(next);
    }
  }

  // Adds advice to the last error. It is Unavailable if the daemon is of no use for any other call.
  absl::Status Explained(const absl::Status& error) const {
    if (absl::IsUnauthenticated(error)) {
      return absl::UnavailableError(absl::StrCat(address_, ": ", error.message(),
                                                 "; set FRAMEPROOF_TOKEN, or give --token-file"));
    }
    if (absl::IsResourceExhausted(error))
      return absl::UnavailableError(absl::StrCat(address_, " stayed busy: ", error.message()));
    if (!IsBroken(error)) return error;
    return absl::UnavailableError(absl::StrCat(
        "can't reach a daemon at ", address_,
        proxy_.empty() ? "" : " through https_proxy, which no_proxy can turn off", ": ",
        error.message(),
        absl::StrContains(error.message(), "Connection refused") ? ""
        : uses_tls_ ? "; if it has no TLS, give --plaintext, and for your own certificate, --tls-ca"
                    : "; if it uses TLS, give --tls"));
  }

  std::string address_;
  std::string proxy_;
  std::string token_;
  bool uses_tls_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Connection>> Connection::Open(const ServerOptions& server) {
  if (server.address.empty()) return Invalid("--server: give the daemon's address");
  if (server.address.starts_with("http://") || server.address.starts_with("https://"))
    return Invalid("--server: give the daemon's --listen address as HOST:PORT, not a URL");
  ASSIGN_OR_RETURN(std::string token, ReadToken(server));
  std::optional<grpc::SslCredentialsOptions> tls;
  // Neither a token nor a frame leaves this machine in the clear, unless that is asked for.
  if (!server.plaintext && (server.tls || !server.tls_ca.empty() || !IsLocal(server.address))) {
    tls.emplace();
    if (!server.tls_ca.empty()) {
      ASSIGN_OR_RETURN(const Bytes authority, ReadFile(server.tls_ca));
      if (!absl::StrContains(*authority, "CERTIFICATE-----"))
        return Invalid(server.tls_ca, ": it has no PEM certificate");
      tls->pem_root_certs = *authority;
    }
  }
  return std::make_unique<GrpcConnection>(server.address, std::move(token), tls);
}

}  // namespace frameproof
