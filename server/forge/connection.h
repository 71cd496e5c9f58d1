#pragma once

#include <chrono>
#include <memory>
#include <stop_token>
#include <string>

#include "server/forge/address.h"

namespace frameproof {

struct ForgeAccess {
  ForgeAddress address;
  std::string token;
  // PEM certificates to trust in place of the system's, or "".
  std::string authorities;
};

// HTTP to a forge's API and nowhere else, within its rate limits. It is for one thread.
class ForgeConnection {
 public:
  using Clock = std::chrono::steady_clock;

  struct Reply {
    std::string body;
    bool has_next_page = false;
  };

  // `stop` ends a call at once.
  ForgeConnection(ForgeAccess access, std::stop_token stop);

  // `path` is below the API's address, and `json` is "" for a GET. The error is Unavailable if a
  // later try may succeed. It is printable, and never holds the token.
  absl::StatusOr<Reply> Call(const std::string& method, const std::string& path,
                             const std::string& json = "");

  // When the forge would welcome more calls.
  Clock::time_point ready_at() const { return std::max(refused_until_, next_write_); }

 private:
  struct Response;

  absl::StatusOr<Response> Send(const std::string& method, const std::string& url,
                                const std::string& json);
  // Gives whether the call was refused because of one.
  bool NoteRateLimit(const Response& response);
  absl::Status ErrorOf(const Response& response, bool limited) const;

  const ForgeAccess access_;
  const std::stop_token stop_;
  // libcurl's multi handle, which keeps connections open between calls.
  std::shared_ptr<void> transfers_;
  Clock::time_point refused_until_;
  Clock::time_point next_write_;
  int refusals_ = 0;
};

}  // namespace frameproof
