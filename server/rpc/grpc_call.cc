#include "server/rpc/grpc_call.h"

#include <grpcpp/support/proto_buffer_reader.h>

namespace frameproof {

absl::string_view AuthorizationOf(const grpc::ServerContextBase& context) {
  const auto found = context.client_metadata().find("authorization");
  if (found == context.client_metadata().end()) return "";
  return {found->second.data(), found->second.size()};
}

GrpcCall::GrpcCall(grpc::AsyncGenericService& service, grpc::ServerCompletionQueue& arrivals) {
  context_.AsyncNotifyWhenDone(&ended_);
  service.RequestCall(&context_, &stream_, &events_, &arrivals, this);
}

GrpcCall::~GrpcCall() { events_.Shutdown(); }

void GrpcCall::Serve(Api& api) {
  const Method* method = api.FindMethod(context_.method());
  if (method == nullptr) return Finish(absl::UnimplementedError("this daemon has no such method"));
  streams_ = method->streams;
  Finish(api.Serve(*method, *this));
}

void GrpcCall::Finish(const absl::Status& status) {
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
  void* tag = nullptr;
  bool ok = false;
  if (!ended_) events_.Next(&tag, &ok);
}

bool GrpcCall::AwaitStep() {
  void* tag = nullptr;
  bool ok = false;
  while (events_.Next(&tag, &ok) && tag == &ended_) ended_ = true;
  return ok;
}

// No step is under way, so the only event can be the call's end. Before Finish, that is a
// cancellation.
bool GrpcCall::IsCancelled() {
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
  grpc::ByteBuffer buffer;
  stream_.Read(&buffer, this);
  if (!AwaitStep()) {
    if (IsCancelled()) return CallCancelled();
    return absl::FailedPreconditionError("the daemon needed another message, and none was sent");
  }
  grpc::ProtoBufferReader bytes(&buffer);
  return ParseRequest(bytes, request);
}

absl::Status GrpcCall::Write(const google::protobuf::Message& response) {
  const grpc::Slice slice(response.ByteSizeLong());
  response.SerializeWithCachedSizesToArray(const_cast<uint8_t*>(slice.begin()));
  if (!streams_) {
    reply_.emplace(&slice, 1);
    return absl::OkStatus();
  }
  stream_.Write(grpc::ByteBuffer(&slice, 1), this);
  return AwaitStep() ? absl::OkStatus() : CallCancelled();
}

}  // namespace frameproof
