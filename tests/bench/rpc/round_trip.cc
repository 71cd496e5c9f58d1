// Times unary calls. bench.py runs it twice:
//   round_trip                       serves an empty method, with gRPC's defaults, and prints its
//   address round_trip EMPTY_SERVER DAEMON   prints the median time of an empty call, and of a
//   Render

#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/client_unary_call.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/method_handler.h>

#include <chrono>
#include <cstdio>

#include "frameproof/v1/requests.pb.h"

namespace {

namespace internal = grpc::internal;
using frameproof::v1::RenderRequest;
using frameproof::v1::RenderResponse;

constexpr char kRender[] = "/frameproof.v1.FrameproofService/Render";

class EmptyService final : public grpc::Service {
 public:
  EmptyService() {
    AddMethod(new internal::RpcServiceMethod(
        kRender, internal::RpcMethod::NORMAL_RPC,
        new internal::RpcMethodHandler<EmptyService, RenderRequest, RenderResponse>(
            [](auto... /*unused*/) { return grpc::Status::OK; }, this)));
  }
};

void Serve() {
  EmptyService service;
  int port = 0;
  const std::unique_ptr<grpc::Server> server =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
          .RegisterService(&service)
          .BuildAndStart();
  std::printf("127.0.0.1:%d\n", port);
  std::fflush(stdout);
  server->Wait();
}

class Caller {
 public:
  explicit Caller(const char* address) {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    channel_ = grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  }

  RenderResponse Call(const RenderRequest& request) {
    RenderResponse response;
    grpc::ClientContext context;
    const auto start = std::chrono::steady_clock::now();
    const grpc::Status status = internal::BlockingUnaryCall(
        channel_.get(), {kRender, internal::RpcMethod::NORMAL_RPC}, &context, request, &response);
    times_.emplace_back(std::chrono::steady_clock::now() - start);
    if (!status.ok()) std::abort();
    return response;
  }

  double Median() {
    std::ranges::sort(times_);
    return times_[times_.size() / 2].count();
  }

 private:
  std::shared_ptr<grpc::Channel> channel_;
  std::vector<std::chrono::duration<double, std::micro>> times_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return Serve(), 0;
  Caller empty(argv[1]);
  Caller daemon(argv[2]);
  RenderRequest request;
  request.mutable_scene()->mutable_world();
  request.mutable_scene()->mutable_canvas()->set_width(256);
  request.mutable_scene()->mutable_canvas()->set_height(144);
  request.mutable_view()->set_seed(7);
  for (int round = 0; round < 20; ++round) {
    for (int call = 0; call < 500; ++call) empty.Call({});
    for (int call = 0; call < 500; ++call) {
      request.mutable_view()->set_tick(call);
      request.mutable_view()->mutable_camera()->set_x(call % 128);
      if (!daemon.Call(request).frame().data().starts_with("\x89PNG")) return 1;
    }
  }
  std::printf("%g %g\n", empty.Median(), daemon.Median());
}
