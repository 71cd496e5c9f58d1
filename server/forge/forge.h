#pragma once

#include <optional>
#include <string>

#include "frameproof/v1/history.pb.h"
#include "server/forge/connection.h"
#include "server/forge/wording.h"

namespace frameproof {

struct PullRequest {
  int64_t number = 0;
  std::string head_commit;
};

// Whether it is a whole hash, which is all that may name a commit in a call.
bool IsCommitHash(absl::string_view commit);

// The calls that GitHub and Gitea share. A `repository` is one that ForgeAddress gave. Errors are
// the connection's.
class Forge {
 public:
  explicit Forge(ForgeConnection& connection) : connection_(connection) {}

  absl::Status SetStatus(const std::string& repository, const std::string& commit,
                         const CommitStatus& status);
  // By the run's number for it; or else the open one that has its commit, or its branch.
  absl::StatusOr<std::optional<PullRequest>> FindPullRequest(const std::string& repository,
                                                             const pb::Run& run);
  // Edits the comment that an earlier call wrote, if there is one.
  absl::Status SetComment(const std::string& repository, int64_t pull_request,
                          const std::string& markdown);

 private:
  ForgeConnection& connection_;
  // The account that the token belongs to, once known.
  int64_t user_ = 0;
};

}  // namespace frameproof
