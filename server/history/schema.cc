#include "server/history/schema.h"

#include <filesystem>
#include <map>
#include <vector>

#include "server/history/decisions.h"
#include "server/reports/report.h"

namespace frameproof {
namespace {

// "FrPr".
constexpr int64_t kApplicationId = 0x46725072;
constexpr int kVersion = 2;

// A rollback journal, since a run is mostly new pages, which a write-ahead log would write twice.
constexpr char kSettings[] = R"(
  PRAGMA journal_mode = TRUNCATE;
  PRAGMA synchronous = FULL;
  PRAGMA secure_delete = OFF;
  PRAGMA temp_store = MEMORY;
)";

// A new history takes each version in turn, as an old one does.
constexpr char kVersion1[] = R"(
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

constexpr char kVersion2[] = R"(
  ALTER TABLE runs ADD project TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD base_branch TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD pull_request INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE runs ADD merge_base TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD variant TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD carried INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE runs ADD base_changes INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE runs ADD base_accepted INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE runs ADD base_rejected INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX runs_by_project ON runs (project, branch, id);

  CREATE TABLE change_groups (
    run INTEGER NOT NULL,
    position INTEGER NOT NULL,
    report BLOB NOT NULL,  -- A ChangeGroup. The run's report is stored without them.
    PRIMARY KEY (run, position)
  ) WITHOUT ROWID;

  -- A frame's decision, author, decided and carried_from are copied from the log's entry that holds.
  ALTER TABLE frames ADD is_base INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE frames ADD identity TEXT NOT NULL DEFAULT '';
  ALTER TABLE frames ADD likeness TEXT NOT NULL DEFAULT '';
  ALTER TABLE frames ADD carried_from INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX frames_by_identity ON frames (identity, run) WHERE reviewable;

  -- The log. No entry is ever changed, and entries outlast their runs.
  CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    identity TEXT NOT NULL,
    likeness TEXT NOT NULL,
    run INTEGER NOT NULL,
    decision INTEGER NOT NULL,  -- 0 takes one back.
    author TEXT NOT NULL,
    decided INTEGER NOT NULL
  );
  CREATE INDEX decisions_by_identity ON decisions (identity);
  CREATE INDEX decisions_by_likeness ON decisions (likeness);

  CREATE TABLE forge_outbox (
    run INTEGER PRIMARY KEY,
    version INTEGER NOT NULL DEFAULT 1,
    pending INTEGER NOT NULL DEFAULT 1
  );
)";

// Gives the changes of a version 1 run their keys and their groups.
void UpgradeRun(Database& database, int64_t run) {
  pb::Report report;
  int64_t position = -1;
  for (Database::Rows rows =
           database.Query("SELECT position, suite, cases.name, frames.report FROM frames"
                          " CROSS JOIN cases ON cases.run = frames.run AND position = case_position"
                          " WHERE frames.run = ? AND reviewable ORDER BY id",
                          run);
       rows.Next();) {
    if (std::exchange(position, rows.Number(0)) != rows.Number(0)) {
      pb::CaseReport& test = *report.add_cases();
      test.set_suite(std::string(rows.Text(1)));
      test.set_name(std::string(rows.Text(2)));
    }
    rows.Parse(3, *report.mutable_cases()->rbegin()->add_frames());
  }
  Conclude(report);
  for (const pb::CaseReport& test : report.cases()) {
    for (const pb::FrameReport& frame : test.frames()) {
      const ChangeKeys keys = ChangeKeys::Of("", test, frame);
      database.Run(
          "UPDATE frames SET identity = ?, likeness = ?, report = ? WHERE run = ? AND id = ?",
          keys.identity, keys.likeness, frame, run, frame.id());
    }
  }
  for (int i = 0; i < report.groups_size(); ++i)
    database.Run("INSERT INTO change_groups VALUES (?, ?, ?)", run, i, report.groups(i));
}

absl::Status UpgradeToVersion2(Database& database) {
  RETURN_IF_ERROR(database.RunScript(kVersion2));
  for (Database::Rows runs = database.Query("SELECT id FROM runs WHERE reviewable"); runs.Next();)
    UpgradeRun(database, runs.Number(0));
  database.Run(
      "INSERT INTO decisions SELECT NULL, identity, likeness, run, decision, author, decided"
      " FROM frames WHERE decided OR decision ORDER BY decided, run, id");
  DecisionLog log(database);
  for (Database::Rows rows = database.Query("SELECT DISTINCT identity FROM decisions");
       rows.Next();)
    log.Carry(rows.Text(0), 0);
  log.UpdateCounts();
  return absl::OkStatus();
}

}  // namespace

std::string HistoryFile(const std::string& folder) {
  return std::filesystem::absolute(folder) / "history.sqlite";
}

absl::StatusOr<int64_t> ReadVersion(Database& database) {
  if (database.Run("SELECT count(*) FROM sqlite_schema") == 0) return 0;
  if (database.Run("PRAGMA application_id") != kApplicationId)
    return Invalid("this database is not a history of runs");
  const int64_t version = database.Run("PRAGMA user_version").value_or(0);
  if (version >= 1 && version <= kVersion) return version;
  return Invalid("its schema has version ", version, ", and this daemon reads versions 1 to ",
                 kVersion, "; run the release that wrote it, or a later one");
}

absl::Status PrepareSchema(Database& database) {
  ASSIGN_OR_RETURN(const int64_t found, database.Read([&] { return ReadVersion(database); }));
  RETURN_IF_ERROR(
      database.RunScript(absl::StrCat(found == 0 ? "PRAGMA auto_vacuum = FULL;" : "", kSettings)));
  return database.Write([&]() -> absl::Status {
    // Another daemon may have been here meanwhile.
    ASSIGN_OR_RETURN(const int64_t version, ReadVersion(database));
    if (version == kVersion) return absl::OkStatus();
    if (version < 1) RETURN_IF_ERROR(database.RunScript(kVersion1));
    RETURN_IF_ERROR(UpgradeToVersion2(database));
    return database.RunScript(absl::StrCat("PRAGMA application_id = ", kApplicationId,
                                           "; PRAGMA user_version = ", kVersion));
  });
}

}  // namespace frameproof
