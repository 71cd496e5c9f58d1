// Times calls. Alone, it is a bare server with gRPC's defaults, and prints its address. Given that
// address and a daemon's, it prints the median time of a Render in each. Given only the first, it
// makes 10,000 streaming calls, eight at a time, whose worker does nothing.

#include <grpcpp/grpcpp.h>

#include <chrono>
#include <cstdio>

#include "absl/synchronization/mutex.h"
#include "renderer/formats/png/png_writer.h"
#include "renderer/scene/renderer.h"
#include "server/engine/tasks/parallel_for.h"
#include "server/engine/tasks/task_group.h"
#include "tests/bench/rpc/frameproof/v1/service.grpc.pb.h"

namespace {

using frameproof::v1::FrameproofService;
using frameproof::v1::RenderRequest;
using frameproof::v1::RenderResponse;
using frameproof::v1::RenderSequenceRequest;
using frameproof::v1::RenderSequenceResponse;

// The least that any server could do: it keeps one scene and its renderer, and only draws and
// encodes. It has no checks, metrics or log. Calls come one at a time.
std::string Draw(const RenderRequest& request) {
  static const auto kScene = frameproof::Scene::Compile(request.scene(), nullptr).value();
  static const frameproof::Inputs kInputs = kScene->Bind({}).value();
  static frameproof::Renderer renderer(*kScene);
  static frameproof::Image image;
  frameproof::View view{.seed = request.view().seed(),
                        .tick = request.view().tick(),
                        .camera = {request.view().camera().x(), 0}};
  view.inputs = &kInputs;
  renderer.SetView(view).IgnoreError();
  renderer.Draw(image);
  return WritePng(image, frameproof::Effort::kFastest);
}

// It hands the drawing to a worker and waits, as the daemon must.
class BareService final : public FrameproofService::Service {
 public:
  grpc::Status Render(grpc::ServerContext* /*context*/, const RenderRequest* request,
                      RenderResponse* response) override {
    const auto draw = [&] {
      response->mutable_frame()->set_data(Draw(*request));
      return absl::OkStatus();
    };
    frameproof::TaskGroup(pool_, nullptr).Run(draw).IgnoreError();
    return grpc::Status::OK;
  }

  grpc::Status RenderSequence(
      grpc::ServerContext* /*context*/,
      grpc::ServerReaderWriter<RenderSequenceResponse, RenderSequenceRequest>* stream) override {
    RenderSequenceRequest request;
    if (!stream->Read(&request)) return grpc::Status::CANCELLED;
    frameproof::TaskGroup(pool_, nullptr).Run(absl::OkStatus).IgnoreError();
    stream->WriteLast({}, {});
    return grpc::Status::OK;
  }

 private:
  frameproof::WorkerPool pool_{1};
};

void Serve() {
  BareService service;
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
    stub_ = FrameproofService::NewStub(
        grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments));
  }

  RenderResponse Call(const RenderRequest& request) {
    RenderResponse response;
    grpc::ClientContext context;
    const auto start = std::chrono::steady_clock::now();
    const grpc::Status status = stub_->Render(&context, request, &response);
    times_.emplace_back(std::chrono::steady_clock::now() - start);
    if (!status.ok()) std::abort();
    return response;
  }

  void CallEmptyStream() {
    grpc::ClientContext context;
    context.set_initial_metadata_corked(true);
    const auto stream = stub_->RenderSequence(&context);
    RenderSequenceResponse response;
    if (!stream->Write({}) || !stream->Read(&response) || !stream->Finish().ok()) std::abort();
  }

  double Median() {
    std::ranges::sort(times_);
    return times_[times_.size() / 2].count();
  }

 private:
  std::unique_ptr<FrameproofService::Stub> stub_;
  std::vector<std::chrono::duration<double, std::micro>> times_;
};

}  // namespace

int main(int argc, char** argv) {
  // As the daemon and the command line do.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  if (argc < 2) return Serve(), 0;
  Caller bare(argv[1]);
  if (argc < 3) {
    frameproof::ParallelFor(10'000, [&](size_t /*call*/) { bare.CallEmptyStream(); }, 8);
    std::puts("called");
    return 0;
  }
  Caller daemon(argv[2]);
  RenderRequest request;
  request.mutable_scene()->mutable_world();
  request.mutable_scene()->mutable_canvas()->set_width(256);
  request.mutable_scene()->mutable_canvas()->set_height(144);
  request.mutable_view()->set_seed(7);
  for (int round = 0; round < 20; ++round) {
    std::array<std::string, 2> last;
    for (Caller* caller : {&bare, &daemon}) {
      for (int call = 0; call < 500; ++call) {
        request.mutable_view()->set_tick(call);
        request.mutable_view()->mutable_camera()->set_x(call % 128);
        last[caller == &daemon] = caller->Call(request).frame().data();
      }
    }
    if (last[0].empty() || last[0] != last[1]) return 1;
  }
  std::printf("%g %g\n", bare.Median(), daemon.Median());
}
