// Opening the history, and storing and evicting runs.

#include "server/history/history.h"

#include <filesystem>

#include "renderer/base/room.h"
#include "renderer/base/sha256.h"
#include "server/history/decisions.h"
#include "server/history/schema.h"

namespace frameproof {
namespace {

constexpr size_t kPngPieceBytes = size_t{1} << 20;
// Their digests make a message of under 1 MiB.
constexpr int kMostMissing = 10'000;
// An entry of the log takes under 512 bytes, so those of evicted runs get an eighth of the space.
constexpr int64_t kCapacityPerDecision = 4096;

std::string OutcomeOf(const pb::CaseReport& test) {
  std::string outcome = test.error().empty() ? "" : "error";
  for (const pb::FrameReport& frame : test.frames()) {
    if (frame.comparison().verdict() != pb::OBSOLETE)
      absl::StrAppend(&outcome, frame.name(), "\n", frame.actual_image(), "\n");
  }
  for (const pb::ClaimReport& claim : test.claims())
    absl::StrAppend(&outcome, claim.result().name(), "\n", claim.result().passed(), "\n");
  return Sha256(outcome);
}

pb::GetCaseHistoryResponse::Entry EntryOf(const pb::CaseReport& test) {
  pb::GetCaseHistoryResponse::Entry entry;
  AddToTotals(test, *entry.mutable_totals());
  entry.set_passed(AllPassed(entry.totals()));
  if (test.frames().empty()) return entry;
  const auto failed = std::ranges::find_if(test.frames(), IsReviewable);
  const pb::FrameReport& shown = failed != test.frames().end() ? *failed : test.frames(0);
  entry.set_image(shown.actual_image().empty() ? shown.golden_image() : shown.actual_image());
  return entry;
}

}  // namespace

absl::StatusOr<std::unique_ptr<History>> History::Open(const std::string& folder, int64_t capacity,
                                                       Listener on_change) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return Invalid(folder, ": ", error.message());
  const std::string path = HistoryFile(folder);
  ASSIGN_OR_RETURN(std::unique_ptr<Database> database, At(path, Database::Open(path)));
  RETURN_IF_ERROR(At(path, PrepareSchema(*database)));
  return std::unique_ptr<History>(
      new History(std::move(database), folder, capacity, std::move(on_change)));
}

absl::StatusOr<pb::PublishRunResponse> History::Publish(const Submission& submission,
                                                        const Spool& spool, int64_t now) {
  std::vector<int32_t> changed;
  auto result = database_->Write([&]() -> absl::StatusOr<pb::PublishRunResponse> {
    pb::PublishRunResponse response;
    std::optional<int64_t> id =
        database_->Run("SELECT id FROM runs WHERE request_id = ?", submission.run.request_id());
    if (!id) {
      for (const std::string& digest : submission.images) {
        if (spool.Has(digest) || database_->Run("SELECT id FROM images WHERE digest = ?", digest))
          continue;
        response.add_missing(digest);
        if (response.missing_size() == kMostMissing) break;
      }
      if (!response.missing().empty()) return response;
      id = InsertRun(submission.run, now);
      RETURN_IF_ERROR(InsertImages(submission, spool, *id));
      changed = {static_cast<int32_t>(*id)};
      QueueNotices(changed);
    }
    RETURN_IF_ERROR(ReadRun(*id, *response.mutable_run()));
    return response;
  });
  if (result.ok()) Announce(changed);
  return result;
}

int64_t History::InsertRun(const pb::NewRun& run, int64_t now) {
  NeedRoom(static_cast<int64_t>(run.report().SpaceUsedLong()));
  pb::Report report = run.report();
  google::protobuf::RepeatedPtrField<pb::CaseReport> cases;
  cases.Swap(report.mutable_cases());
  google::protobuf::RepeatedPtrField<pb::ChangeGroup> groups;
  groups.Swap(report.mutable_groups());
  int base_changes = 0;
  for (const pb::CaseReport& test : cases) base_changes += test.base_changes_size();
  const pb::Totals& totals = report.totals();
  const int reviewable = totals.changed() + totals.new_() + totals.obsolete() + base_changes;
  const std::optional<int64_t> inserted = database_->Run(
      "INSERT INTO runs (request_id, project, branch, commit_id, base_branch, pull_request,"
      " merge_base, variant, created, passed, reviewable, base_changes, report)"
      " VALUES (nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
      run.request_id(), run.project(), run.branch(), run.commit(), run.base_branch(),
      run.pull_request(), report.merge_base(), report.variant(), now, report.passed(), reviewable,
      base_changes, report);
  const int64_t id = inserted.value_or(0);
  for (int i = 0; i < groups.size(); ++i)
    database_->Run("INSERT INTO change_groups VALUES (?, ?, ?)", id, i, groups[i]);

  std::set<std::string> identities;
  for (int position = 0; position < cases.size(); ++position) {
    pb::CaseReport& test = cases[position];
    const auto insert = [&](const pb::FrameReport& frame, bool is_base) {
      ChangeKeys keys;
      if (IsReviewable(frame)) {
        keys = ChangeKeys::Of(run.project(), test, frame);
        identities.insert(keys.identity);
      }
      database_->Run(
          "INSERT INTO frames (run, id, case_position, name, reviewable, is_base, identity,"
          " likeness, report) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
          id, frame.id(), position, FullName(test, frame), IsReviewable(frame), is_base,
          keys.identity, keys.likeness, frame);
    };
    for (const pb::FrameReport& frame : test.frames()) insert(frame, false);
    for (const pb::FrameReport& frame : test.base_changes()) insert(frame, true);
    const std::string outcome = OutcomeOf(test);
    const pb::GetCaseHistoryResponse::Entry entry = EntryOf(test);
    test.clear_frames();
    test.clear_base_changes();
    database_->Run("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?)", id, position, test.suite(),
                   test.name(), outcome, entry, test);
  }
  DecisionLog log(*database_);
  for (const std::string& identity : identities) log.Carry(identity, id);
  log.UpdateCounts();
  return id;
}

absl::Status History::InsertImages(const Submission& submission, const Spool& spool, int64_t run) {
  // Those that are here are claimed first, so that evicting spares them.
  std::vector<const std::string*> added;
  for (const std::string& digest : submission.images) {
    const bool here =
        database_->Run("UPDATE images SET last_run = ? WHERE digest = ? RETURNING id", run, digest)
            .has_value();
    if (!here && spool.Has(digest)) added.push_back(&digest);
  }
  for (const std::string* digest : added) {
    ASSIGN_OR_RETURN(const std::string png, spool.Read(*digest));
    // Past any pieces that a damaged picture left behind.
    const int64_t image =
        database_
            ->Run(
                "INSERT INTO images VALUES (1 + max((SELECT ifnull(max(id), 0) FROM images),"
                " (SELECT ifnull(max(image), 0) FROM pngs)), ?, ?) RETURNING id",
                *digest, run)
            .value_or(0);
    for (size_t start = 0; start < png.size(); start += kPngPieceBytes) {
      database_->Run("INSERT INTO pngs VALUES (?, ?, ?)", image, static_cast<int64_t>(start),
                     Blob{absl::string_view(png).substr(start, kPngPieceBytes)});
    }
  }
  return EvictBefore(run);
}

absl::Status History::EvictBefore(int64_t run) {
  while (database_->Run("SELECT (page_count - freelist_count) * page_size"
                        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size") >
         capacity_) {
    const int64_t oldest = database_->Run("SELECT min(id) FROM runs").value_or(run);
    if (oldest == run) return RunTooLarge(capacity_);
    for (const char* sql :
         {"DELETE FROM pngs WHERE image IN (SELECT id FROM images WHERE last_run = ?)",
          "DELETE FROM images WHERE last_run = ?", "DELETE FROM frames WHERE run = ?",
          "DELETE FROM cases WHERE run = ?", "DELETE FROM change_groups WHERE run = ?",
          "DELETE FROM forge_outbox WHERE run = ?", "DELETE FROM runs WHERE id = ?"}) {
      database_->Run(sql, oldest);
    }
    DecisionLog(*database_).Trim(capacity_ / kCapacityPerDecision);
  }
  return absl::OkStatus();
}

}  // namespace frameproof
