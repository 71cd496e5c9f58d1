#include "server/history/lineage.h"

namespace frameproof {

Lineage::Lineage(Database& database, const pb::GetCaseHistoryRequest& request)
    : project_(request.project()) {
  Stretch stretch{std::nullopt, request.last_run() == 0 ? INT64_MAX : request.last_run()};
  if (!request.branch().empty()) stretch.branch = request.branch();
  if (Database::Rows last = database.Query("SELECT project, branch, variant FROM runs WHERE id = ?",
                                           request.last_run());
      last.Next()) {
    if (project_.empty()) project_ = std::string(last.Text(0));
    if (!stretch.branch) stretch.branch = std::string(last.Text(1));
    variant_ = std::string(last.Text(2));
  } else if (project_.empty()) {
    Database::Rows newest = database.Query(
        "SELECT project FROM cases JOIN runs ON runs.id = run WHERE suite = ? AND name = ?"
        " AND ? IN ('', branch) AND run <= ? ORDER BY run DESC LIMIT 1",
        request.suite(), request.name(), request.branch(), stretch.last_run);
    if (newest.Next()) project_ = std::string(newest.Text(0));
  }
  for (std::optional<Stretch> next = stretch; next; next = Parent(database, *next))
    stretches_.push_back(*next);
}

bool Lineage::Has(int64_t run, absl::string_view branch, absl::string_view variant) {
  while (at_ + 1 < stretches_.size() && run <= stretches_[at_ + 1].last_run) ++at_;
  const std::optional<std::string>& wanted = stretches_[at_].branch;
  return (!wanted || *wanted == branch) && (!variant_ || *variant_ == variant);
}

std::optional<Lineage::Stretch> Lineage::Parent(Database& database, const Stretch& child) const {
  if (!child.branch) return std::nullopt;
  Database::Rows fork = database.Query(
      "SELECT base_branch, merge_base, (SELECT min(id) FROM runs WHERE project = ?1 AND branch = "
      "?2)"
      " FROM runs WHERE project = ?1 AND branch = ?2 AND id <= ?3"
      " AND base_branch NOT IN ('', branch) ORDER BY id LIMIT 1",
      project_, *child.branch, child.last_run);
  if (!fork.Next()) return std::nullopt;
  const std::optional<int64_t> at_merge_base = database.Run(
      "SELECT id FROM runs WHERE project = ? AND branch = ? AND commit_id = nullif(?, '')"
      " AND id < ? ORDER BY id DESC LIMIT 1",
      project_, fork.Text(0), fork.Text(1), fork.Number(2));
  return Stretch{std::string(fork.Text(0)), at_merge_base.value_or(fork.Number(2) - 1)};
}

}  // namespace frameproof
