// The history's schema, and everything that writes to it.

#include "server/history/history.h"

#include <filesystem>

#include "renderer/base/sha256.h"

namespace frameproof {
namespace {

// A rollback journal, since a run is mostly new pages, which a write-ahead log would write twice.
constexpr char kSettings[] = R"(
  PRAGMA journal_mode = TRUNCATE;
  PRAGMA synchronous = FULL;
  PRAGMA secure_delete = OFF;
  PRAGMA temp_store = MEMORY;
)";

constexpr char kSchema[] = R"(
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    request_id TEXT UNIQUE,
    branch TEXT NOT NULL,
    commit_id TEXT NOT NULL,
    created INTEGER NOT NULL,
    passed INTEGER NOT NULL,
    reviewable INTEGER NOT NULL,
    accepted INTEGER NOT NULL DEFAULT 0,
    rejected INTEGER NOT NULL DEFAULT 0,
    report BLOB NOT NULL  -- A Report, without its cases.
  );
  CREATE INDEX runs_by_branch ON runs (branch, id);

  CREATE TABLE cases (
    run INTEGER NOT NULL,
    position INTEGER NOT NULL,
    suite TEXT NOT NULL,
    name TEXT NOT NULL,
    outcome TEXT NOT NULL,  -- A hash of what it drew, and of its claims' verdicts.
    entry BLOB NOT NULL,    -- An Entry of its history.
    report BLOB NOT NULL,   -- A CaseReport, without its frames.
    PRIMARY KEY (run, position)
  ) WITHOUT ROWID;
  CREATE INDEX cases_by_name ON cases (suite, name, run);

  CREATE TABLE frames (
    run INTEGER NOT NULL,
    id INTEGER NOT NULL,
    case_position INTEGER NOT NULL,
    name TEXT NOT NULL,  -- CASE/FRAME.
    reviewable INTEGER NOT NULL,
    decision INTEGER NOT NULL DEFAULT 0,
    author TEXT NOT NULL DEFAULT '',
    decided INTEGER NOT NULL DEFAULT 0,
    report BLOB NOT NULL,  -- A FrameReport.
    PRIMARY KEY (run, id)
  ) WITHOUT ROWID;

  -- Runs are evicted oldest first, so an image goes with the last run that names it.
  CREATE TABLE images (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, last_run INTEGER NOT NULL);
  CREATE INDEX images_by_last_run ON images (last_run);

  -- In pieces, so that reading or writing one never holds a large picture twice.
  CREATE TABLE pngs (
    image INTEGER NOT NULL,
    start INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (image, start)
  );
)";

// "FrPr".
constexpr int64_t kApplicationId = 0x46725072;
constexpr size_t kPngPieceBytes = size_t{1} << 20;
// Their digests make a message of under 1 MiB.
constexpr int kMostMissing = 10'000;

// Nothing is written until the file is known to be empty, or ours.
absl::Status Prepare(Database& database) {
  const auto is_empty = [&] { return database.Run("SELECT count(*) FROM sqlite_schema") == 0; };
  ASSIGN_OR_RETURN(const bool is_new, database.Read([&]() -> absl::StatusOr<bool> {
    if (is_empty()) return true;
    if (database.Run("PRAGMA application_id") != kApplicationId)
      return Invalid("this database is not a history of runs");
    const int64_t version = database.Run("PRAGMA user_version").value_or(0);
    if (version == History::kSchemaVersion) return false;
    return Invalid("its schema has version ", version, ", and this daemon reads version ",
                   History::kSchemaVersion, "; run the release that wrote it, or a later one");
  }));
  RETURN_IF_ERROR(
      database.RunScript(absl::StrCat(is_new ? "PRAGMA auto_vacuum = FULL;" : "", kSettings)));
  return database.Write([&] {
    if (!is_empty()) return absl::OkStatus();
    return database.RunScript(absl::StrCat(kSchema, "PRAGMA application_id = ", kApplicationId,
                                           "; PRAGMA user_version = ", History::kSchemaVersion));
  });
}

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

absl::StatusOr<std::unique_ptr<History>> History::Open(const std::string& folder,
                                                       int64_t capacity) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return Invalid(folder, ": ", error.message());
  const std::string path = std::filesystem::absolute(folder) / "history.sqlite";
  ASSIGN_OR_RETURN(std::unique_ptr<Database> database, At(path, Database::Open(path)));
  RETURN_IF_ERROR(At(path, Prepare(*database)));
  return std::unique_ptr<History>(new History(std::move(database), folder, capacity));
}

absl::StatusOr<pb::PublishRunResponse> History::Publish(const Submission& submission,
                                                        const Spool& spool, int64_t now) {
  return database_->Write([&]() -> absl::StatusOr<pb::PublishRunResponse> {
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
    }
    RETURN_IF_ERROR(ReadRun(*id, *response.mutable_run()));
    return response;
  });
}

int64_t History::InsertRun(const pb::NewRun& run, int64_t now) {
  pb::Report report = run.report();
  google::protobuf::RepeatedPtrField<pb::CaseReport> cases;
  cases.Swap(report.mutable_cases());
  const pb::Totals& totals = report.totals();
  const int64_t id = database_
                         ->Run(
                             "INSERT INTO runs (request_id, branch, commit_id, created, passed, "
                             "reviewable, report)"
                             " VALUES (nullif(?, ''), ?, ?, ?, ?, ?, ?) RETURNING id",
                             run.request_id(), run.branch(), run.commit(), now, report.passed(),
                             totals.changed() + totals.new_() + totals.obsolete(), report)
                         .value_or(0);
  for (int position = 0; position < cases.size(); ++position) {
    pb::CaseReport& test = cases[position];
    for (const pb::FrameReport& frame : test.frames()) {
      database_->Run(
          "INSERT INTO frames (run, id, case_position, name, reviewable, report)"
          " VALUES (?, ?, ?, ?, ?, ?)",
          id, frame.id(), position, FullName(test, frame), IsReviewable(frame), frame);
    }
    const std::string outcome = OutcomeOf(test);
    const pb::GetCaseHistoryResponse::Entry entry = EntryOf(test);
    test.clear_frames();
    database_->Run("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?)", id, position, test.suite(),
                   test.name(), outcome, entry, test);
  }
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
    const int64_t image =
        database_->Run("INSERT INTO images VALUES (NULL, ?, ?) RETURNING id", *digest, run)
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
          "DELETE FROM cases WHERE run = ?", "DELETE FROM runs WHERE id = ?"}) {
      database_->Run(sql, oldest);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<pb::ReviewFramesResponse> History::Review(const pb::ReviewFramesRequest& request,
                                                         const std::string& author, int64_t now) {
  // The reply, which lists as many, must stay within 4 MiB.
  RETURN_IF_ERROR(CheckRange("decisions", request.decisions_size(), 1, 250'000));
  return database_->Write([&]() -> absl::StatusOr<pb::ReviewFramesResponse> {
    pb::ReviewFramesResponse response;
    RETURN_IF_ERROR(ReadRun(request.run(), *response.mutable_run()));
    int accepted = response.run().accepted();
    int rejected = response.run().rejected();
    for (const pb::FrameDecision& next : request.decisions()) {
      const std::optional<int64_t> before =
          database_->Run("SELECT decision FROM frames WHERE run = ? AND id = ? AND reviewable",
                         request.run(), next.frame());
      if (!before || !pb::Review::Decision_IsValid(next.decision())) {
        return Invalid(Item("decisions", response.undo_size()),
                       before
                           ? ".decision: there is no such decision"
                           : ".frame: the run has no changed, new or obsolete frame with this id");
      }
      if (next.has_expected() && before != next.expected() && before != next.decision()) {
        return absl::AbortedError(
            "someone else has reviewed one of these frames meanwhile, so nothing was changed; "
            "reload the run");
      }
      database_->Run(
          "UPDATE frames SET decision = ?, author = ?, decided = ? WHERE run = ? AND id = ?",
          next.decision(), author, now, request.run(), next.frame());
      accepted += (next.decision() == pb::Review::ACCEPTED) - (before == pb::Review::ACCEPTED);
      rejected += (next.decision() == pb::Review::REJECTED) - (before == pb::Review::REJECTED);
      pb::FrameDecision& undo = *response.add_undo();
      undo.set_frame(next.frame());
      undo.set_expected(next.decision());
      undo.set_decision(static_cast<pb::Review::Decision>(*before));
    }
    // A frame may be named twice.
    std::reverse(response.mutable_undo()->pointer_begin(), response.mutable_undo()->pointer_end());
    database_->Run("UPDATE runs SET accepted = ?, rejected = ? WHERE id = ?", accepted, rejected,
                   request.run());
    response.mutable_run()->set_accepted(accepted);
    response.mutable_run()->set_rejected(rejected);
    return response;
  });
}

}  // namespace frameproof
