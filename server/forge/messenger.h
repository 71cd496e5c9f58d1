#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/forge/forge.h"
#include "server/history/history.h"

namespace frameproof {

// Brings a commit's status and its pull request's comment up to date with the history. Doing so
// twice is harmless. It is for one thread.
class Messenger {
 public:
  // It borrows all three.
  Messenger(History& history, const ForgeAddress& address, ForgeConnection& connection)
      : history_(history), address_(address), forge_(connection) {}

  // Does nothing for a run that a newer one has replaced. The error is Unavailable if a later try
  // may succeed.
  absl::Status Tell(int32_t id);

 private:
  // By variant.
  using Runs = std::map<std::string, pb::Run>;

  // The runs that speak for a commit: the newest of each variant.
  absl::StatusOr<Runs> NewestRuns(const std::string& project, const std::string& commit);
  // Whether the pull request has a run that is more to the point than this one.
  absl::StatusOr<bool> IsOutdated(const pb::Run& run, const PullRequest& pull);
  // The run's first page, with the cases that a comment lists in place of its own.
  absl::StatusOr<pb::GetRunResponse> ReadFailures(int32_t id);
  absl::Status SetStatus(const std::string& repository, const pb::Run& run,
                         const std::string& variant);
  absl::Status SetComment(const std::string& repository, const pb::Run& run, const Runs& newest);

  History& history_;
  const ForgeAddress& address_;
  Forge forge_;
  // Caches, by run.
  std::map<int32_t, std::string> variants_;
  std::map<int32_t, CommitStatus> statuses_;
};

}  // namespace frameproof
