#include "server/api/method.h"

#include <stdexcept>

#include "google/protobuf/descriptor.h"

namespace frameproof {

std::vector<Method> MethodsOf(const std::string& service, const std::vector<Handler>& handlers) {
  const google::protobuf::ServiceDescriptor* schema =
      google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(service);
  if (schema == nullptr) throw std::logic_error(service + " is not linked into this program");
  std::vector<Method> methods;
  for (int index = 0; index < schema->method_count(); ++index) {
    const google::protobuf::MethodDescriptor& method = *schema->method(index);
    const bool streams = method.client_streaming() || method.server_streaming();
    const auto handler = std::ranges::find(handlers, method.input_type(), &Handler::request);
    if (handler == handlers.end() || handler->streams != streams) {
      throw std::logic_error(absl::StrCat(method.full_name(), " needs a ",
                                          streams ? "Streaming" : "Unary", " handler"));
    }
    const std::string name(method.name());
    methods.push_back({MethodPath(service, name), name, streams, handler->access, handler->serve});
  }
  if (methods.size() != handlers.size())
    throw std::logic_error(service + " needs one handler, and one request type, for each method");
  return methods;
}

}  // namespace frameproof
