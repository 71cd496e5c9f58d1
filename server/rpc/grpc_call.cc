#include "server/rpc/grpc_call.h"

#include <grpcpp/support/proto_buffer_reader.h>

namespace frameproof {
namespace {

constexpr std::chrono::milliseconds kBetweenChecks{200};
constexpr char kStalled[] =
    "the daemon dropped the call, having waited too long for its client (--stall-seconds)";

grpc::ByteBuffer Encoded(const google::protobuf::Message& message) {
  const grpc::Slice slice(message.ByteSizeLong());
  message.SerializeWithCachedSizesToArray(const_cast<uint8_t*>(slice.begin()));
  return {&slice, 1};
}

}  // namespace

absl::string_view AuthorizationOf(const grpc::ServerContextBase& context) {
  const auto found = context.client_metadata().find("authorization");
  if (found == context.client_metadata().end()) return "";
  return {found->second.data(), found->second.size()};
}

GrpcCall::GrpcCall(Api& api, grpc::AsyncGenericService& service,
                   grpc::ServerCompletionQueue& arrivals)
    : api_(api) {
  context_.AsyncNotifyWhenDone(&ended_);
  service.RequestCall(&context_, &stream_, &events_, &arrivals, this);
}

GrpcCall::~GrpcCall() { events_.Shutdown(); }

void GrpcCall::Serve() {
  const Method* method = api_.FindMethod(context_.method());
  if (method == nullptr) return Finish(absl::UnimplementedError("this daemon has no such method"));
  Finish(api_.Serve(*method, *this));
}

void GrpcCall::Finish(const absl::Status& status) {
  AwaitPendingStep();
  if (const std::string field = FieldOf(status); !field.empty())
    context_.AddTrailingMetadata(kFieldMetadata, field);
  const grpc::Status result(static_cast<grpc::StatusCode>(status.code()),
                            std::string(status.message()));
  if (reply_ && status.ok()) {
    stream_.WriteAndFinish(*reply_, {}, result, this);
  } else {
    stream_.Finish(result, this);
  }
  AwaitStep();
  AwaitPendingStep();
  void* tag = nullptr;
  bool ok = false;
  if (!ended_) events_.Next(&tag, &ok);
}

bool GrpcCall::AwaitStep() {
  void* tag = nullptr;
  bool ok = false;
  step_pending_ = true;
  for (Slots::Wait wait(api_.slots()); tag != this; ended_ |= tag == &ended_) {
    const auto next_check = std::chrono::system_clock::now() + kBetweenChecks;
    if (events_.AsyncNext(&tag, &ok, next_check) == grpc::CompletionQueue::GOT_EVENT) continue;
    if (dropped_ || !wait.IsTooLong()) continue;
    // A write to a full socket outlasts even this, so the slot is given up without waiting for it.
    grpc_call_cancel_with_status(context_.c_call(), GRPC_STATUS_UNAVAILABLE, kStalled, nullptr);
    dropped_ = true;
    return false;
  }
  step_pending_ = false;
  return ok;
}

void GrpcCall::AwaitPendingStep() {
  if (step_pending_) AwaitStep();
}

// Unless it was dropped, no step is under way, so the only event can be the call's end. Before
// Finish, that is a cancellation.
bool GrpcCall::IsCancelled() {
  if (dropped_) return true;
  void* tag = nullptr;
  bool ok = false;
  ended_ = ended_ || events_.AsyncNext(&tag, &ok, gpr_time_0(GPR_CLOCK_MONOTONIC)) ==
                         grpc::CompletionQueue::GOT_EVENT;
  return ended_;
}

// The client's own clock may run out, and cancel, a moment before this one.
bool GrpcCall::IsLate() const {
  return context_.deadline() <= std::chrono::system_clock::now() + std::chrono::milliseconds(5);
}

absl::Status GrpcCall::Read(google::protobuf::Message& request) {
  if (dropped_) return absl::UnavailableError(kStalled);
  stream_.Read(&incoming_, this);
  if (!AwaitStep()) {
    if (dropped_) return absl::UnavailableError(kStalled);
    if (IsCancelled()) return CallCancelled();
    return absl::FailedPreconditionError("the daemon needed another message, and none was sent");
  }
  grpc::ByteBuffer buffer;
  buffer.Swap(&incoming_);
  grpc::ProtoBufferReader bytes(&buffer);
  return ParseRequest(bytes, request);
}

absl::Status GrpcCall::Write(const google::protobuf::Message& response) {
  if (dropped_) return absl::UnavailableError(kStalled);
  stream_.Write(Encoded(response), this);
  if (AwaitStep()) return absl::OkStatus();
  return dropped_ ? absl::UnavailableError(kStalled) : CallCancelled();
}

absl::Status GrpcCall::WriteLast(const google::protobuf::Message& response) {
  if (dropped_) return absl::UnavailableError(kStalled);
  reply_ = Encoded(response);
  return absl::OkStatus();
}

}  // namespace frameproof
