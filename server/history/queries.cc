// Reading runs, histories of cases, and pictures.

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "renderer/base/words.h"
#include "server/history/decisions.h"
#include "server/history/history.h"
#include "server/history/lineage.h"
#include "server/reports/report.h"

namespace frameproof {
namespace {

constexpr size_t kPageBytes = size_t{1} << 20;

// Of a list that has the newest run first.
struct Page {
  template <typename Request>
  static absl::StatusOr<Page> Of(const Request& request) {
    RETURN_IF_ERROR(CheckRange("page_size", request.page_size(), 0, 1000));
    Page page{request.page_size() == 0 ? 50 : request.page_size()};
    if (request.page_token().empty() || absl::SimpleAtoi(request.page_token(), &page.newest))
      return page;
    return BadToken();
  }

  static absl::Status BadToken() { return InvalidField("page_token", "no reply gave this one"); }

  int size;
  int64_t newest = INT64_MAX;
};

pb::Run::Gate GateOf(const pb::Report& report, int64_t unaccepted, int64_t rejected) {
  if (!report.passed() || rejected > 0) return pb::Run::CLOSED;
  // Any other run may have missed a golden that the branch changed.
  const bool saw_all =
      !report.merge_base().empty() && !report.filtered() && report.shard_count() == 0;
  return saw_all && unaccepted == 0 ? pb::Run::OPEN : pb::Run::PENDING;
}

}  // namespace

absl::Status History::ReadRun(int64_t id, pb::Run& out) {
  Database::Rows row = database_->Query(
      "SELECT branch, commit_id, created, accepted, rejected, report, project, base_branch,"
      " pull_request, reviewable, carried, base_changes, base_accepted, base_rejected"
      " FROM runs WHERE id = ?",
      id);
  if (!row.Next()) {
    const bool evicted = id > 0 && id < database_->Run("SELECT min(id) FROM runs");
    return absl::NotFoundError(absl::StrCat(
        "run: ", evicted ? "run " : "there is no run ", id,
        evicted ? " was evicted to keep the history within its size; check again" : ""));
  }
  out.set_id(static_cast<int32_t>(id));
  out.set_branch(std::string(row.Text(0)));
  out.set_commit(std::string(row.Text(1)));
  out.set_created(row.Number(2));
  out.set_accepted(static_cast<int32_t>(row.Number(3)));
  out.set_rejected(static_cast<int32_t>(row.Number(4)));
  pb::Report report;
  row.Parse(5, report);
  out.set_project(std::string(row.Text(6)));
  out.set_base_branch(std::string(row.Text(7)));
  out.set_pull_request(static_cast<int32_t>(row.Number(8)));
  out.set_undecided(static_cast<int32_t>(row.Number(9)) - out.accepted() - out.rejected());
  out.set_carried(static_cast<int32_t>(row.Number(10)));
  out.set_base_changes(static_cast<int32_t>(row.Number(11)));
  out.set_gate(GateOf(report, out.base_changes() - row.Number(12), row.Number(13)));
  out.set_passed(report.passed());
  *out.mutable_totals() = report.totals();
  out.set_filtered(report.filtered());
  out.set_shard(report.shard());
  out.set_shard_count(report.shard_count());
  const std::shared_ptr<const Addresses> addresses = addresses_;
  if (!addresses->dashboard_url.empty())
    out.set_url(absl::StrCat(addresses->dashboard_url, "#/runs/", id));
  out.set_server(addresses->server);
  return absl::OkStatus();
}

absl::StatusOr<pb::ListRunsResponse> History::Answer(const pb::ListRunsRequest& request) {
  ASSIGN_OR_RETURN(const Page page, Page::Of(request));
  if (!pb::ListRunsRequest::State_IsValid(request.state()))
    return InvalidField("state", "there is no such state");
  static constexpr std::array kStates = {"1", "passed", "NOT passed",
                                         "accepted + rejected < reviewable"};
  return database_->Read([&]() -> absl::StatusOr<pb::ListRunsResponse> {
    pb::ListRunsResponse response;
    Database::Rows rows =
        database_->Query(absl::StrCat("SELECT id FROM runs WHERE id <= ?1 AND ?2 IN ('', branch)"
                                      " AND substr(commit_id, 1, length(?3)) = ?3"
                                      " AND ?4 IN ('', project) AND ",
                                      kStates[request.state()], " ORDER BY id DESC"),
                         page.newest, request.branch(), request.commit(), request.project());
    while (response.next_page_token().empty() && rows.Next()) {
      if (response.runs_size() == page.size) {
        response.set_next_page_token(absl::StrCat(rows.Number(0)));
      } else {
        RETURN_IF_ERROR(ReadRun(rows.Number(0), *response.add_runs()));
      }
    }
    if (!request.page_token().empty()) return response;
    Database::Rows branches = database_->Query(
        "SELECT branch FROM runs WHERE branch != '' AND ? IN ('', project)"
        " GROUP BY branch ORDER BY max(id) DESC LIMIT 200",
        request.project());
    while (branches.Next()) response.add_branches(std::string(branches.Text(0)));
    Database::Rows projects = database_->Query(
        "SELECT project FROM runs WHERE project != ''"
        " GROUP BY project ORDER BY max(id) DESC LIMIT 200");
    while (projects.Next()) response.add_projects(std::string(projects.Text(0)));
    return response;
  });
}

absl::StatusOr<pb::GetRunResponse> History::Answer(const pb::GetRunRequest& request) {
  int64_t next_group = 0;
  int64_t first_case = 0;
  int64_t next_frame = 0;
  // GROUP:CASE:FRAME, and then ":more" if an earlier page began that case.
  const std::vector<absl::string_view> token = absl::StrSplit(request.page_token(), ':');
  if (!request.page_token().empty() &&
      !(token.size() > 2 && absl::SimpleAtoi(token[0], &next_group) &&
        absl::SimpleAtoi(token[1], &first_case) && absl::SimpleAtoi(token[2], &next_frame)))
    return Page::BadToken();

  return database_->Read([&]() -> absl::StatusOr<pb::GetRunResponse> {
    pb::GetRunResponse response;
    RETURN_IF_ERROR(ReadRun(request.run(), *response.mutable_run()));
    pb::Report& report = *response.mutable_report();
    if (Database::Rows row =
            database_->Query("SELECT report FROM runs WHERE id = ?", request.run());
        row.Next())
      row.Parse(0, report);
    report.set_prunable(CheckPrunable(report).ok());
    size_t bytes = 0;
    Database::Rows groups = database_->Query(
        "SELECT report FROM change_groups WHERE run = ? AND position >= ? ORDER BY position",
        request.run(), next_group);
    for (; bytes < kPageBytes && groups.Next(); ++next_group) {
      groups.Parse(0, *report.add_groups());
      bytes += groups.Text(0).size();
    }
    Database::Rows cases = database_->Query(
        "SELECT position, report FROM cases WHERE run = ? AND position >= ? ORDER BY position",
        request.run(), first_case);
    Database::Rows frames = database_->Query(
        "SELECT case_position, report, decision, author, decided, carried_from, is_base, identity,"
        " likeness FROM frames WHERE run = ? AND id >= ? ORDER BY id",
        request.run(), next_frame);
    bool has_frame = frames.Next();
    while (cases.Next()) {
      const int64_t position = cases.Number(0);
      if (bytes >= kPageBytes) {
        response.set_next_page_token(absl::StrCat(next_group, ":", position, ":", next_frame));
        break;
      }
      pb::CaseReport& test = *report.add_cases();
      cases.Parse(1, test);
      bytes += cases.Text(1).size();
      if (token.size() > 3 && position == first_case) {
        test.clear_claims();
        test.clear_warnings();
      }
      for (; has_frame && frames.Number(0) == position; has_frame = frames.Next()) {
        if (bytes >= kPageBytes && test.frames_size() + test.base_changes_size() > 0) {
          response.set_next_page_token(
              absl::StrCat(next_group, ":", position, ":", next_frame, ":more"));
          return response;
        }
        pb::FrameReport& frame =
            frames.Number(6) != 0 ? *test.add_base_changes() : *test.add_frames();
        frames.Parse(1, frame);
        bytes += frames.Text(1).size() + frames.Text(3).size();
        next_frame = frame.id() + 1;
        if (frames.Number(2) == pb::Review::DECISION_UNSPECIFIED) {
          const ChangeKeys keys{std::string(frames.Text(7)), std::string(frames.Text(8))};
          const int32_t seen_in = DecisionLog(*database_).SeenIn(keys, request.run());
          if (seen_in != 0) frame.mutable_review()->set_seen_in(seen_in);
          continue;
        }
        *frame.mutable_review() = ReviewIn(frames, 2);
      }
    }
    return response;
  });
}

absl::StatusOr<pb::GetCaseHistoryResponse> History::Answer(
    const pb::GetCaseHistoryRequest& request) {
  ASSIGN_OR_RETURN(const Page page, Page::Of(request));
  return database_->Read([&]() -> absl::StatusOr<pb::GetCaseHistoryResponse> {
    pb::GetCaseHistoryResponse response;
    Lineage lineage(*database_, request);
    Database::Rows rows = database_->Query(
        "SELECT run, outcome, entry, branch, variant FROM cases CROSS JOIN runs ON runs.id = run"
        " WHERE suite = ? AND name = ? AND project = ? AND run <= ? ORDER BY run DESC",
        request.suite(), request.name(), lineage.project(), lineage.last_run());
    // Of the row before, which is later in time.
    std::string later_outcome;
    pb::GetCaseHistoryResponse::Entry* later_entry = nullptr;
    // The series that the newest result belongs to.
    int64_t series_start = 0;
    bool series_ended = false;
    bool series_failed = false;
    while (!(series_ended && !response.next_page_token().empty()) && rows.Next()) {
      const int64_t run = rows.Number(0);
      if (!lineage.Has(run, rows.Text(3), rows.Text(4))) continue;
      pb::GetCaseHistoryResponse::Entry entry;
      rows.Parse(2, entry);
      const bool differs = rows.Text(1) != later_outcome;
      if (series_start == 0) series_failed = !entry.passed();
      series_ended |= series_start != 0 && (series_failed ? entry.passed() : differs);
      if (!series_ended) series_start = run;
      later_outcome = std::string(rows.Text(1));
      if (later_entry != nullptr) std::exchange(later_entry, nullptr)->set_differs(differs);
      if (run > page.newest || !response.next_page_token().empty()) continue;
      if (response.entries_size() == page.size) {
        response.set_next_page_token(absl::StrCat(run));
        continue;
      }
      later_entry = response.add_entries();
      later_entry->Swap(&entry);
      RETURN_IF_ERROR(ReadRun(run, *later_entry->mutable_run()));
    }
    if (series_start == 0)
      return absl::NotFoundError(absl::StrCat("name: no stored run has ", Quoted(request.name())));
    if (series_ended || series_failed)
      RETURN_IF_ERROR(ReadRun(series_start, *response.mutable_first_changed()));
    return response;
  });
}

absl::StatusOr<std::string> History::FindDigest(const pb::GetFrameRequest& request) {
  if (request.digest().empty() == (request.run() == 0 && request.name().empty()))
    return InvalidField("digest", "give this, or else a run and a name");
  if (!request.digest().empty()) return request.digest();
  pb::Run run;
  RETURN_IF_ERROR(ReadRun(request.run(), run));
  Database::Rows rows = database_->Query(
      "SELECT frames.report, suite, is_base FROM frames"
      " CROSS JOIN cases ON cases.run = frames.run AND position = case_position"
      " WHERE frames.run = ? AND frames.name = ? AND ? IN ('', suite) ORDER BY is_base",
      request.run(), request.name(), request.suite());
  if (!rows.Next()) {
    return absl::NotFoundError(absl::StrCat("name: run ", run.id(), " has no frame ",
                                            Quoted(request.name()), "; give CASE/FRAME"));
  }
  pb::FrameReport frame;
  rows.Parse(0, frame);
  const std::string suite(rows.Text(1));
  // A frame comes before the base change that has its name.
  const int64_t is_base = rows.Number(2);
  if (rows.Next() && rows.Number(2) == is_base)
    return InvalidField("suite", "say which, since ", suite, " and ", rows.Text(1),
                        " both have that frame");
  const std::string& digest = request.golden() ? frame.golden_image() : frame.actual_image();
  if (!digest.empty()) return digest;
  return absl::NotFoundError(absl::StrCat("name: ", Quoted(request.name()), " had no ",
                                          request.golden() ? "golden" : "picture", " in that run"));
}

absl::StatusOr<pb::GetFrameResponse> History::Answer(const pb::GetFrameRequest& request) {
  return database_->Read([&]() -> absl::StatusOr<pb::GetFrameResponse> {
    pb::GetFrameResponse response;
    ASSIGN_OR_RETURN(*response.mutable_digest(), FindDigest(request));
    const std::optional<int64_t> image =
        database_->Run("SELECT id FROM images WHERE digest = ?", response.digest());
    if (!image) return absl::NotFoundError("digest: no stored picture has this one");
    response.set_size(
        database_->Run("SELECT sum(length(data)) FROM pngs WHERE image = ?", *image).value_or(0));
    RETURN_IF_ERROR(CheckRange("offset", request.offset(), 0, response.size()));
    Database::Rows piece = database_->Query(
        "SELECT start, data FROM pngs WHERE image = ? AND start <= ? ORDER BY start DESC LIMIT 1",
        *image, request.offset());
    if (piece.Next())
      response.set_data(std::string(piece.Text(1).substr(request.offset() - piece.Number(0))));
    return response;
  });
}

}  // namespace frameproof
