#include "server/history/decisions.h"

#include "renderer/base/sha256.h"

namespace frameproof {
namespace {

std::string HashOf(std::initializer_list<absl::string_view> parts) {
  std::string joined;
  for (const absl::string_view part : parts) absl::StrAppend(&joined, part.size(), ":", part);
  return Sha256(joined);
}

struct Entry {
  int64_t id = 0;
  int64_t run = 0;
  int64_t decision = pb::Review::DECISION_UNSPECIFIED;
  std::string author;
  int64_t time = 0;
};

// A later run's entry takes over from an earlier run's if it is newer. If it is older, it still
// does, unless it only takes a decision back, or the newer one rejects.
bool TakesOver(const Entry& later_run, const Entry& earlier_run) {
  return later_run.id > earlier_run.id || (later_run.decision != pb::Review::DECISION_UNSPECIFIED &&
                                           earlier_run.decision != pb::Review::REJECTED);
}

// The newest entry of each run, by run.
std::vector<Entry> LastEntries(Database& database, absl::string_view identity) {
  std::vector<Entry> entries;
  // SQLite takes the other columns from the row that has the maximum.
  Database::Rows rows = database.Query(
      "SELECT max(id), run, decision, author, decided FROM decisions"
      " WHERE identity = ? GROUP BY run ORDER BY run",
      identity);
  while (rows.Next()) {
    entries.push_back({rows.Number(0), rows.Number(1), rows.Number(2), std::string(rows.Text(3)),
                       rows.Number(4)});
  }
  return entries;
}

}  // namespace

ChangeKeys ChangeKeys::Of(const std::string& project, const pb::CaseReport& test,
                          const pb::FrameReport& frame) {
  const pb::Comparison& comparison = frame.comparison();
  ChangeKeys keys;
  keys.identity = HashOf({project, test.suite(), test.name(), frame.name(),
                          comparison.before_digest(), comparison.after_digest()});
  // A group without causes, such as the new frames, says nothing of what a frame looks like.
  if (!frame.group().empty() && !comparison.difference().causes().empty())
    keys.likeness = HashOf({project, test.suite(), test.name(), frame.name(), frame.group()});
  return keys;
}

pb::Review ReviewIn(Database::Rows& row, int first) {
  pb::Review review;
  review.set_decision(static_cast<pb::Review::Decision>(row.Number(first)));
  review.set_author(std::string(row.Text(first + 1)));
  review.set_time(row.Number(first + 2));
  review.set_carried_from(static_cast<int32_t>(row.Number(first + 3)));
  return review;
}

void DecisionLog::Counts::Add(int sign, int64_t decision, bool is_carried, bool is_base) {
  if (decision == pb::Review::DECISION_UNSPECIFIED) return;
  const bool accepts = decision == pb::Review::ACCEPTED;
  (accepts ? accepted : rejected) += sign;
  if (is_base) (accepts ? base_accepted : base_rejected) += sign;
  if (is_carried) carried += sign;
}

void DecisionLog::Append(const ChangeKeys& change, int64_t run, const pb::Review& review) {
  database_.Run("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?)", change.identity,
                change.likeness, run, review.decision(), review.author(), review.time());
}

void DecisionLog::Carry(absl::string_view identity, int64_t first_run) {
  const std::vector<Entry> entries = LastEntries(database_, identity);
  if (entries.empty()) return;
  const Entry none;
  const Entry* holding = &none;
  auto next = entries.begin();
  Database::Rows frames = database_.Query(
      "SELECT run, id, decision, carried_from, is_base FROM frames INDEXED BY frames_by_identity"
      " WHERE identity = ? AND reviewable AND run >= ? ORDER BY run",
      identity, first_run);
  while (frames.Next()) {
    const auto run = static_cast<int32_t>(frames.Number(0));
    for (; next != entries.end() && next->run <= run; ++next) {
      if (TakesOver(*next, *holding)) holding = &*next;
    }
    const int64_t carried_from = holding->run == run ? 0 : holding->run;
    if (frames.Number(2) != holding->decision || frames.Number(3) != carried_from) {
      const bool is_base = frames.Number(4) != 0;
      changed_[run].Add(-1, frames.Number(2), frames.Number(3) != 0, is_base);
      changed_[run].Add(1, holding->decision, carried_from != 0, is_base);
    }
    // No column of the index changes, so the query above is undisturbed.
    database_.Run(
        "UPDATE frames SET decision = ?, author = ?, decided = ?, carried_from = ?"
        " WHERE run = ? AND id = ?",
        holding->decision, holding->author, holding->time, carried_from, run, frames.Number(1));
  }
}

std::vector<int32_t> DecisionLog::UpdateCounts() {
  std::vector<int32_t> runs;
  for (const auto& [run, more] : changed_) {
    database_.Run(
        "UPDATE runs SET accepted = accepted + ?, rejected = rejected + ?, carried = carried + ?,"
        " base_accepted = base_accepted + ?, base_rejected = base_rejected + ? WHERE id = ?",
        more.accepted, more.rejected, more.carried, more.base_accepted, more.base_rejected, run);
    runs.push_back(run);
  }
  changed_.clear();
  return runs;
}

int64_t DecisionLog::Version() {
  return database_.Run("SELECT max(id) FROM decisions").value_or(0);
}

bool DecisionLog::DecidedSince(const ChangeKeys& change, int64_t run, int64_t version) {
  return database_
      .Run("SELECT 1 FROM decisions WHERE identity = ? AND run <= ? AND id > ? LIMIT 1",
           change.identity, run, version)
      .has_value();
}

int32_t DecisionLog::SeenIn(const ChangeKeys& change, int64_t run) {
  if (change.likeness.empty()) return 0;
  Database::Rows last = database_.Query(
      "SELECT run, decision, identity FROM decisions WHERE likeness = ? AND run < ?"
      " ORDER BY id DESC LIMIT 1",
      change.likeness, run);
  const bool seen =
      last.Next() && last.Number(1) == pb::Review::ACCEPTED && last.Text(2) != change.identity;
  return seen ? static_cast<int32_t>(last.Number(0)) : 0;
}

// A change's entries go together, or an acceptance could outlast the rejection that overruled it.
void DecisionLog::Trim(int64_t kept) {
  database_.Run(
      "DELETE FROM decisions WHERE identity IN (SELECT identity FROM decisions AS old"
      " WHERE id <= (SELECT max(id) FROM decisions) - ? AND NOT EXISTS"
      " (SELECT 1 FROM frames WHERE frames.identity = old.identity AND reviewable))",
      kept);
}

}  // namespace frameproof
