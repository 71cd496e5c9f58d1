#include "server/rpc/standard_services.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include "absl/strings/match.h"
#include "google/protobuf/text_format.h"
#include "server/rpc/grpc_call.h"

namespace frameproof {
namespace {

using grpc::experimental::InterceptionHookPoints;
using grpc::experimental::Interceptor;
using grpc::experimental::InterceptorBatchMethods;

class Refusal final : public Interceptor {
 public:
  explicit Refusal(grpc::ServerContextBase& context) : context_(context) {}

  void Intercept(InterceptorBatchMethods* batch) override {
    grpc_call_cancel_with_status(context_.c_call(), GRPC_STATUS_UNAUTHENTICATED,
                                 "this daemon needs a bearer token", nullptr);
    batch->Proceed();
  }

 private:
  grpc::ServerContextBase& context_;
};

// A health Watch never ends by itself, so it would hold up a drain. This ends one that has been
// told of the drain.
class WatchEnder final : public Interceptor {
 public:
  WatchEnder(grpc::ServerContextBase& context, const std::atomic<bool>& draining)
      : context_(context), draining_(draining) {}

  void Intercept(InterceptorBatchMethods* batch) override {
    // A message from before the drain may be reported as sent only once that has begun.
    if (batch->QueryInterceptionHookPoint(InterceptionHookPoints::PRE_SEND_MESSAGE))
      tells_of_drain_ = draining_;
    if (tells_of_drain_ &&
        batch->QueryInterceptionHookPoint(InterceptionHookPoints::POST_SEND_MESSAGE)) {
      grpc_call_cancel_with_status(context_.c_call(), GRPC_STATUS_UNAVAILABLE,
                                   "the daemon is stopping", nullptr);
    }
    batch->Proceed();
  }

 private:
  grpc::ServerContextBase& context_;
  const std::atomic<bool>& draining_;
  bool tells_of_drain_ = false;
};

// Reflection can describe the API's services, but leaves them out of its list, since the generic
// service has no names. This adds them.
class ServiceLister final : public Interceptor {
 public:
  void Intercept(InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(InterceptionHookPoints::PRE_SEND_MESSAGE))
      AddServices(*batch->GetSerializedSendMessage());
    batch->Proceed();
  }

 private:
  static void AddServices(grpc::ByteBuffer& bytes) {
    namespace protobuf = google::protobuf;
    // gRPC links this type, but installs no header for it.
    const protobuf::Descriptor* type =
        protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(
            "grpc.reflection.v1alpha.ServerReflectionResponse");
    const std::unique_ptr<protobuf::Message> response(
        protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
    if (grpc::ProtoBufferReader reader(&bytes); !response->ParseFromZeroCopyStream(&reader)) return;
    const protobuf::FieldDescriptor* list = type->FindFieldByName("list_services_response");
    if (!response->GetReflection()->HasField(*response, list)) return;
    for (const char* service : kServices) {
      protobuf::TextFormat::MergeFromString(
          absl::StrCat("service { name: '", service, "' }"),
          response->GetReflection()->MutableMessage(response.get(), list));
    }
    const grpc::Slice slice(response->SerializeAsString());
    bytes = grpc::ByteBuffer(&slice, 1);
  }
};

class Rules final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  Rules(const Gatekeeper& gatekeeper, const std::atomic<bool>& draining)
      : gatekeeper_(gatekeeper), draining_(draining) {}

  Interceptor* CreateServerInterceptor(grpc::experimental::ServerRpcInfo* call) override {
    const absl::string_view method = absl::NullSafeStringView(call->method());
    grpc::ServerContextBase& context = *call->server_context();
    if (method == "/grpc.health.v1.Health/Watch") return new WatchEnder(context, draining_);
    if (!absl::StartsWith(method, "/grpc.reflection.")) return nullptr;
    // Each of its streams holds a thread, so it needs a token too.
    if (!gatekeeper_.Identify(AuthorizationOf(context)).ok()) return new Refusal(context);
    return new ServiceLister;
  }

 private:
  const Gatekeeper& gatekeeper_;
  const std::atomic<bool>& draining_;
};

}  // namespace

void EnableStandardServices() {
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::EnableDefaultHealthCheckService(true);
}

std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> StandardServiceRules(
    const Gatekeeper& gatekeeper, const std::atomic<bool>& draining) {
  return std::make_unique<Rules>(gatekeeper, draining);
}

}  // namespace frameproof
