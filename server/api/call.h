#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/io/zero_copy_stream.h"
#include "google/protobuf/message.h"
#include "server/api/heap.h"
#include "server/engine/tasks/task_group.h"
#include "server/wire/pieces.h"

namespace frameproof {

// One call, as gRPC or HTTP carries it. Only the thread that serves it uses it.
class Call {
 public:
  virtual ~Call() = default;

  virtual absl::string_view protocol() const = 0;
  virtual std::string peer() const = 0;
  virtual absl::string_view authorization() const = 0;
  // Whether the client has gone, or its deadline has passed. IsLate tells if it was the deadline.
  virtual bool IsCancelled() = 0;
  virtual bool IsLate() const = 0;

  // Read takes the client's next message, and Write sends one. Both may wait for the client.
  virtual absl::Status Read(google::protobuf::Message& request) = 0;
  virtual absl::Status Write(const google::protobuf::Message& response) = 0;
  // The same, but the message may wait to go out with the call's status.
  virtual absl::Status WriteLast(const google::protobuf::Message& response) {
    return Write(response);
  }

  Cancelled cancelled() {
    return [this] { return IsCancelled(); };
  }
};

// Parses a request, and refuses unknown fields. A parsed message can be fifty times the size of its
// bytes, so this stops with ResourceExhausted if memory runs out.
absl::Status ParseRequest(google::protobuf::io::ZeroCopyInputStream& bytes,
                          google::protobuf::Message& out);
absl::Status ParseRequest(absl::string_view bytes, google::protobuf::Message& out);

// Joins a stream's `upload` pieces, starting with `part` if it holds one.
template <typename Request>
absl::StatusOr<std::string> ReadUpload(Call& call, int64_t limit, Request part = {}) {
  std::string bytes = part.upload().data();
  while (!part.upload().last()) {
    RETURN_IF_ERROR(call.Read(part));
    if (!part.has_upload())
      return InvalidField("upload", "the daemon was waiting for a piece of one");
    const int64_t size = std::ssize(bytes) + std::ssize(part.upload().data());
    RETURN_IF_ERROR(CheckRange("upload", size, 0, limit));
    RETURN_IF_ERROR(heap::CheckRoom(2 * size));
    bytes += part.upload().data();
  }
  return bytes;
}

}  // namespace frameproof
