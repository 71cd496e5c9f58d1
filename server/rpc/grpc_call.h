#pragma once

#include <grpcpp/generic/async_generic_service.h>

#include <optional>

#include "server/api/api.h"

namespace frameproof {

// The value of a call's "authorization" metadata, or "".
absl::string_view AuthorizationOf(const grpc::ServerContextBase& context);

// One call through gRPC's generic service, which hands over bytes, so that the API can parse them
// within its limit on memory. That service is asynchronous. This waits for each step on a queue of
// its own, so that the code that serves a call reads in order.
class GrpcCall final : public Call {
 public:
  // Asks for the server's next call. When one comes, `arrivals` gives this object as the tag. It
  // must live until then, and if the event is ok, it needs one call of Serve or Finish.
  GrpcCall(Api& api, grpc::AsyncGenericService& service, grpc::ServerCompletionQueue& arrivals);
  ~GrpcCall() override;

  // Runs the method that the client named, and finishes.
  void Serve();
  // Sends the status, with its field if it carries one, and waits until the call is over.
  void Finish(const absl::Status& status);

  absl::string_view protocol() const override { return "grpc"; }
  std::string peer() const override { return context_.peer(); }
  absl::string_view authorization() const override { return AuthorizationOf(context_); }
  bool IsCancelled() override;
  bool IsLate() const override;
  absl::Status Read(google::protobuf::Message& request) override;
  absl::Status Write(const google::protobuf::Message& response) override;
  absl::Status WriteLast(const google::protobuf::Message& response) override;

 private:
  // Waits for the step that was started with `this` as its tag, and says whether it succeeded.
  // If the client stalls, it drops the call and returns with the step still pending.
  bool AwaitStep();
  void AwaitPendingStep();

  Api& api_;
  grpc::CompletionQueue events_;
  grpc::GenericServerContext context_;
  grpc::GenericServerAsyncReaderWriter stream_{&context_};
  // Whether gRPC has said that the call is over. Its address is that event's tag.
  bool ended_ = false;
  bool dropped_ = false;
  bool step_pending_ = false;
  // A pending step may still write to it.
  grpc::ByteBuffer incoming_;
  // The last reply waits here, to go in one write with the status.
  std::optional<grpc::ByteBuffer> reply_;
};

}  // namespace frameproof
