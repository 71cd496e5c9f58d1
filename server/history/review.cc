// Making and listing decisions, and the notices that tell a forge of them.

#include "server/history/decisions.h"
#include "server/history/history.h"

namespace frameproof {
namespace {

// A reviewable frame of a stored run.
struct Change {
  static absl::StatusOr<Change> Read(Database& database, int32_t run, int32_t frame) {
    Database::Rows row = database.Query(
        "SELECT identity, likeness, decision, author, carried_from FROM frames"
        " WHERE run = ? AND id = ? AND reviewable",
        run, frame);
    if (!row.Next()) {
      return InvalidField(
          "frame", "the run has no changed, new or obsolete frame, or base change, with this id");
    }
    Change change{{std::string(row.Text(0)), std::string(row.Text(1))}, {}};
    change.review.set_decision(static_cast<pb::Review::Decision>(row.Number(2)));
    change.review.set_author(std::string(row.Text(3)));
    change.review.set_carried_from(static_cast<int32_t>(row.Number(4)));
    return change;
  }

  ChangeKeys keys;
  pb::Review review;
};

// Whether the log would gain nothing from it, as when a call is tried again.
bool Repeats(const pb::Review& next, const pb::Review& before) {
  return next.decision() == before.decision() &&
         (next.decision() == pb::Review::DECISION_UNSPECIFIED ||
          (next.author() == before.author() && before.carried_from() == 0));
}

}  // namespace

absl::StatusOr<pb::ReviewFramesResponse> History::Review(const pb::ReviewFramesRequest& request,
                                                         const std::string& author, int64_t now) {
  // The reply, which lists as many, must stay within 4 MiB.
  RETURN_IF_ERROR(CheckRange("decisions", request.decisions_size(), 1, 250'000));
  std::vector<int32_t> changed;
  auto result = database_->Write([&]() -> absl::StatusOr<pb::ReviewFramesResponse> {
    pb::ReviewFramesResponse response;
    RETURN_IF_ERROR(ReadRun(request.run(), *response.mutable_run()));
    DecisionLog log(*database_);
    // By identity. A frame may be named twice, and is carried only once.
    std::map<std::string, pb::Review> current;
    for (const pb::FrameDecision& next : request.decisions()) {
      const std::string item = Item("decisions", response.undo_size());
      ASSIGN_OR_RETURN(const Change change,
                       In(item, Change::Read(*database_, request.run(), next.frame())));
      if (!pb::Review::Decision_IsValid(next.decision()))
        return Invalid(item, ".decision: there is no such decision");
      const auto [entry, is_first] = current.try_emplace(change.keys.identity, change.review);
      pb::Review& before = entry->second;
      const bool unexpected = next.has_expected() && before.decision() != next.expected() &&
                              before.decision() != next.decision();
      if (unexpected || (next.has_seen() && is_first &&
                         log.DecidedSince(change.keys, request.run(), next.seen()))) {
        return absl::AbortedError(
            "someone else has reviewed one of these frames meanwhile, so nothing was changed; "
            "reload the run");
      }
      pb::FrameDecision& undo = *response.add_undo();
      undo.set_frame(next.frame());
      undo.set_expected(next.decision());
      undo.set_decision(before.decision());

      pb::Review review;
      review.set_decision(next.decision());
      review.set_author(author);
      review.set_time(now);
      if (!next.has_seen() && Repeats(review, before)) continue;
      log.Append(change.keys, request.run(), review);
      before = std::move(review);
    }
    std::reverse(response.mutable_undo()->pointer_begin(), response.mutable_undo()->pointer_end());
    for (const auto& [identity, review] : current) log.Carry(identity, request.run());
    changed = log.UpdateCounts();
    QueueNotices(changed);
    response.set_version(log.Version());
    RETURN_IF_ERROR(ReadRun(request.run(), *response.mutable_run()));
    return response;
  });
  if (result.ok()) Announce(changed);
  return result;
}

absl::StatusOr<pb::ListDecisionsResponse> History::Answer(const pb::ListDecisionsRequest& request) {
  return database_->Read([&]() -> absl::StatusOr<pb::ListDecisionsResponse> {
    pb::Run run;
    RETURN_IF_ERROR(ReadRun(request.run(), run));
    ASSIGN_OR_RETURN(const Change change, Change::Read(*database_, request.run(), request.frame()));
    pb::ListDecisionsResponse response;
    Database::Rows rows = database_->Query(
        "SELECT decision, author, decided, run FROM decisions WHERE identity = ?"
        " ORDER BY id DESC LIMIT 1000",
        change.keys.identity);
    while (rows.Next()) {
      *response.add_decisions() = ReviewIn(rows, 0);
    }
    return response;
  });
}

absl::StatusOr<pb::ListReviewsResponse> History::Answer(const pb::ListReviewsRequest& request) {
  constexpr size_t kReplyBytes = size_t{1} << 20;
  return database_->Read([&]() -> absl::StatusOr<pb::ListReviewsResponse> {
    pb::ListReviewsResponse response;
    RETURN_IF_ERROR(ReadRun(request.run(), *response.mutable_run()));
    response.set_version(DecisionLog(*database_).Version());
    if (!request.has_since()) return response;
    Database::Rows rows = database_->Query(
        "SELECT log.id, frames.id, frames.decision, frames.author, frames.decided, carried_from"
        " FROM decisions AS log CROSS JOIN frames INDEXED BY frames_by_identity"
        " ON frames.identity = log.identity AND frames.run = ?1 AND reviewable"
        " WHERE log.id > ?2 AND log.run <= ?1 ORDER BY log.id",
        request.run(), request.since());
    int64_t last = 0;
    for (size_t bytes = 0; rows.Next(); last = rows.Number(0)) {
      if (bytes >= kReplyBytes && rows.Number(0) != last) {
        response.set_version(last);
        response.set_more(true);
        break;
      }
      pb::ListReviewsResponse::Entry& entry = *response.add_reviews();
      entry.set_version(rows.Number(0));
      entry.set_frame(static_cast<int32_t>(rows.Number(1)));
      *entry.mutable_review() = ReviewIn(rows, 2);
      bytes += entry.ByteSizeLong();
    }
    return response;
  });
}

void History::QueueNotices(const std::vector<int32_t>& runs) {
  for (const int32_t run : runs) {
    database_->Run("UPDATE forge_outbox SET version = version + 1, pending = 1 WHERE run = ?", run);
    if (on_change_) database_->Run("INSERT OR IGNORE INTO forge_outbox (run) VALUES (?)", run);
  }
}

void History::Announce(const std::vector<int32_t>& runs) const {
  if (on_change_) std::ranges::for_each(runs, std::cref(on_change_));
}

absl::StatusOr<std::vector<History::Notice>> History::PendingNotices() {
  return database_->Read([&]() -> absl::StatusOr<std::vector<Notice>> {
    std::vector<Notice> notices;
    Database::Rows rows =
        database_->Query("SELECT run, version FROM forge_outbox WHERE pending ORDER BY run");
    while (rows.Next()) notices.push_back({static_cast<int32_t>(rows.Number(0)), rows.Number(1)});
    return notices;
  });
}

absl::Status History::MarkTold(int32_t run, int64_t version) {
  return database_->Write([&] {
    database_->Run("UPDATE forge_outbox SET pending = 0 WHERE run = ? AND version = ?", run,
                   version);
    return absl::OkStatus();
  });
}

}  // namespace frameproof
