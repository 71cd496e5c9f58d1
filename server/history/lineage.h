#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frameproof/v1/history.pb.h"
#include "renderer/scene/proto_geometry.h"
#include "server/history/database.h"

namespace frameproof {

// The runs that a case's history goes through: those of one branch, and then of the branch that
// it came from. Make one inside a transaction.
class Lineage {
 public:
  Lineage(Database& database, const pb::GetCaseHistoryRequest& request);

  const std::string& project() const { return project_; }
  int64_t last_run() const { return stretches_.front().last_run; }

  // Ask about the newest run first.
  bool Has(int64_t run, absl::string_view branch, absl::string_view variant);

 private:
  struct Stretch {
    // Unset for every branch.
    std::optional<std::string> branch;
    int64_t last_run;
  };

  // The branch that a stretch came from: up to its run of the merge base, if it has one, and
  // otherwise up to the stretch's first run.
  std::optional<Stretch> Parent(Database& database, const Stretch& child) const;

  std::string project_;
  std::optional<std::string> variant_;
  // The newest first.
  std::vector<Stretch> stretches_;
  size_t at_ = 0;
};

}  // namespace frameproof
