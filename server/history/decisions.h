#pragma once

#include <map>
#include <string>
#include <vector>

#include "frameproof/v1/suite.pb.h"
#include "renderer/scene/proto_geometry.h"
#include "server/history/database.h"

namespace frameproof {

// What finds a change again in another run.
struct ChangeKeys {
  static ChangeKeys Of(const std::string& project, const pb::CaseReport& test,
                       const pb::FrameReport& frame);

  // Equal for the same frame of a project, with the same pixels before and after.
  std::string identity;
  // Equal for the same frame of a project, with the same causes. Empty if it has none.
  std::string likeness;
};

// From four columns, starting at `first`: the decision, its author, its time and the run that it
// was carried from.
pb::Review ReviewIn(Database::Rows& row, int first);

// The log of decisions, and the copy that each stored frame has of the one that holds for it.
// Make one inside a transaction, and after any change end with UpdateCounts.
class DecisionLog {
 public:
  explicit DecisionLog(Database& database) : database_(database) {}

  void Append(const ChangeKeys& change, int64_t run, const pb::Review& review);
  // Brings the frames that have this identity up to date, from `first_run` on.
  void Carry(absl::string_view identity, int64_t first_run);
  // Gives the runs in which a decision changed.
  std::vector<int32_t> UpdateCounts();

  // The id of the newest entry. No later one has so low an id.
  int64_t Version();
  // Whether a change has an entry after `version` that bears on this run.
  bool DecidedSince(const ChangeKeys& change, int64_t run, int64_t version);
  // The earlier run in which a change with these causes and other pixels was accepted, or 0.
  int32_t SeenIn(const ChangeKeys& change, int64_t run);
  // Forgets each change that no stored run has, if it has an entry older than the newest `kept`.
  void Trim(int64_t kept);

 private:
  struct Counts {
    void Add(int sign, int64_t decision, bool is_carried, bool is_base);

    int accepted = 0;
    int rejected = 0;
    int carried = 0;
    int base_accepted = 0;
    int base_rejected = 0;
  };

  Database& database_;
  // What to add to each run's counts.
  std::map<int32_t, Counts> changed_;
};

}  // namespace frameproof
