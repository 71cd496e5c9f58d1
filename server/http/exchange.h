#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/api/api.h"

namespace frameproof {

struct HttpResponse {
  int code = 200;
  std::string type;
  std::string body;
  std::map<std::string, std::string> headers;
};

// One HTTP request, as a Call in Connect's unary protocol.
class Exchange final : public Call {
 public:
  struct Connection {
    // Gives "" for a header that wasn't sent.
    std::function<absl::string_view(const char* name)> header;
    std::function<bool()> has_closed;
    std::string peer;
  };

  Exchange(std::string verb, std::string path, Connection connection);

  const std::string& verb() const { return verb_; }
  const std::string& path() const { return path_; }
  absl::string_view header(const char* name) const { return connection_.header(name); }
  // Of the body, without parameters and in lower case.
  std::string media_type() const;

  // Refuses a body that is too long to take.
  absl::Status CheckLength(int64_t bytes) const;
  // Refuses a Content-Encoding that Read can't undo.
  absl::Status CheckEncoding() const;
  // Drops the body if it fails. If memory is what it lacked, `wanted_bytes` then says how much.
  absl::Status Append(absl::string_view part);
  int64_t wanted_bytes() const { return wanted_bytes_; }
  // The response that Write made.
  HttpResponse& reply() { return reply_; }

  absl::string_view protocol() const override { return "http"; }
  std::string peer() const override { return connection_.peer; }
  absl::string_view authorization() const override { return header("Authorization"); }
  bool IsCancelled() override { return IsLate() || connection_.has_closed(); }
  bool IsLate() const override;
  absl::Status Read(google::protobuf::Message& request) override;
  absl::Status Write(const google::protobuf::Message& response) override;

 private:
  int64_t MostBytes() const;
  bool IsGzipped() const;

  std::string verb_;
  std::string path_;
  Connection connection_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  std::string body_;
  int64_t wanted_bytes_ = 0;
  HttpResponse reply_;
};

// For an error that has another HTTP status than its code's usual one.
absl::Status WithHttpCode(int code, absl::Status error);

// As Connect gives errors: JSON with a code and a message.
HttpResponse ErrorResponse(const absl::Status& error);

}  // namespace frameproof
