#include "clients/cli/commands/runs.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "clients/cli/flags/common_flags.h"
#include "clients/cli/output/terminal.h"
#include "clients/cpp/remote_history.h"
#include "clients/suites/reports/wording.h"
#include "renderer/base/words.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

struct RunsFlags : CommonFlags {
  std::string project;
  std::string branch;
  std::string commit;
  std::string state;
  int32_t count = 20;
};

// "; review: 2 accepted, 1 to do; gate pending".
std::string ReviewOf(const pb::Run& run) {
  std::string words;
  for (const auto& [count, state] :
       {std::pair(run.accepted(), " accepted"), std::pair(run.rejected(), " rejected"),
        std::pair(run.undecided(), " to do")}) {
    if (count > 0)
      absl::StrAppend(&words, words.empty() ? "; review: " : ", ", Grouped(count), state);
  }
  if (run.gate() == pb::Run::GATE_UNSPECIFIED) return words;
  return absl::StrCat(words, "; gate ", absl::AsciiStrToLower(pb::Run::Gate_Name(run.gate())));
}

Outcome RunRuns(const RunsFlags& flags) {
  pb::ListRunsRequest request;
  request.set_project(flags.project);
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
    Print(absl::StrFormat("%5d  %s  %s  %-9.9s %-16s %s", run.id(),
                          absl::FormatTime("%Y-%m-%d %H:%MZ", absl::FromUnixSeconds(run.created()),
                                           absl::UTCTimeZone()),
                          run.passed() ? "PASSED" : "FAILED", run.commit(), run.branch(),
                          SummaryOf(run.totals())),
          PartOf(run), ReviewOf(run), run.project().empty() ? "" : "  [" + run.project() + "]");
  }
  return Exit::kHolds;
}

}  // namespace

void AddRunsCommand(Command program) {
  auto [command, flags] =
      program.Add("runs", "List a daemon's stored runs, the newest first",
                  "frameproof runs --server 127.0.0.1:7455 --branch main", RunRuns);
  AddCommonFlags(command, flags);
  command.Option("--project", flags.project, "NAME", "Only this project's").Utf8();
  command.Option("--branch", flags.branch, "NAME", "Only this branch's").Utf8();
  command.Option("--commit", flags.commit, "ID", "Only those whose commit starts so").Utf8();
  command.Option("--state", flags.state, "", "Only those in this state")
      .OneOf({"passed", "failed", "to-review"});
  command.Option("--count", flags.count, "N", "At most this many; 20 by default").Range(1, 1000);
}

}  // namespace frameproof
