#include "clients/cli/commands/runs.h"

#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "clients/cli/flags/common_flags.h"
#include "clients/cli/output/terminal.h"
#include "clients/cpp/remote_history.h"
#include "clients/suites/reports/wording.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

struct RunsFlags : CommonFlags {
  std::string branch;
  std::string commit;
  std::string state;
  int32_t count = 20;
};

Outcome RunRuns(const RunsFlags& flags) {
  pb::ListRunsRequest request;
  request.set_branch(flags.branch);
  request.set_commit(flags.commit);
  request.set_page_size(flags.count);
  if (flags.state == "passed") request.set_state(pb::ListRunsRequest::PASSED);
  if (flags.state == "failed") request.set_state(pb::ListRunsRequest::FAILED);
  if (flags.state == "to-review") request.set_state(pb::ListRunsRequest::TO_REVIEW);
  ASSIGN_OR_RETURN(const RemoteHistory history, RemoteHistory::Open(flags.server));
  ASSIGN_OR_RETURN(const pb::ListRunsResponse listed, history.ListRuns(request));
  if (flags.json) {
    PrintRaw(ToJson(listed));
    return Exit::kHolds;
  }
  if (listed.runs().empty()) PrintProblem("no run matches; `check --publish` stores one");
  for (const pb::Run& run : listed.runs()) {
    const std::string part = run.shard_count() > 1 ? absl::StrCat("; only shard ", run.shard(),
                                                                  " of ", run.shard_count())
                             : run.filtered()      ? "; only some cases"
                                                   : "";
    Print(absl::StrFormat("%5d  %s  %s  %-9.9s %-16s %s", run.id(),
                          absl::FormatTime("%Y-%m-%d %H:%MZ", absl::FromUnixSeconds(run.created()),
                                           absl::UTCTimeZone()),
                          run.passed() ? "PASSED" : "FAILED", run.commit(), run.branch(),
                          SummaryOf(run.totals())),
          part);
  }
  return Exit::kHolds;
}

}  // namespace

void AddRunsCommand(Command program) {
  auto [command, flags] =
      program.Add("runs", "List a daemon's stored runs, the newest first",
                  "frameproof runs --server 127.0.0.1:7455 --branch main", RunRuns);
  AddCommonFlags(command, flags);
  command.Option("--branch", flags.branch, "NAME", "Only this branch's").Utf8();
  command.Option("--commit", flags.commit, "ID", "Only those whose commit starts so").Utf8();
  command.Option("--state", flags.state, "", "Only those in this state")
      .OneOf({"passed", "failed", "to-review"});
  command.Option("--count", flags.count, "N", "At most this many; 20 by default").Range(1, 1000);
}

}  // namespace frameproof
