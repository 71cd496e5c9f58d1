#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "clients/cpp/server_options.h"
#include "google/protobuf/message.h"
#include "server/wire/methods.h"

namespace frameproof {

// A daemon, or several replicas, over gRPC. A call that finds them busy or gone is made again,
// after a wait that grows. Any thread may use it.
class Connection {
 public:
  class Stream {
   public:
    virtual ~Stream() = default;
    // Both return false once the stream has ended or broken.
    virtual bool Read(google::protobuf::Message& response) = 0;
    virtual bool Write(const google::protobuf::Message& request) = 0;
  };

  // How far one attempt at a stream got.
  enum class Progress : uint8_t { kNone, kSome, kAll };
  using Conversation = std::function<absl::StatusOr<Progress>(Stream& stream)>;

  static absl::StatusOr<std::unique_ptr<Connection>> Open(const ServerOptions& server);
  virtual ~Connection() = default;

  // `method` is a MethodPath.
  virtual absl::Status Call(const std::string& method, const google::protobuf::Message& request,
                            google::protobuf::Message& response) = 0;
  // Runs `talk` on a new stream until it says that it has all. A stream that ends before then has
  // failed, whatever its status. An error from `talk` ends it at once.
  virtual absl::Status Converse(const std::string& method, const Conversation& talk) = 0;
};

}  // namespace frameproof
