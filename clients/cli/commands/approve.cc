#include "clients/cli/commands/approve.h"

#include "clients/cli/flags/common_flags.h"
#include "clients/cli/output/print_approval.h"
#include "clients/cli/output/progress_bar.h"
#include "clients/cli/output/terminal.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

struct ApproveFlags : SuiteFlags {
  std::string from;
  std::string expect;
  std::vector<std::string> groups;
  int32_t run = 0;
  bool prune = false;
  bool dry_run = false;
};

absl::StatusOr<ApprovalResult> Approve(const ApproveFlags& flags, ApprovalOptions options) {
  if (flags.run == 0 && flags.from.empty()) {
    ProgressBar bar;
    return RunAndApprove(flags.suites,
                         {.server = flags.server,
                          .jobs = flags.jobs,
                          .on_progress = std::bind_front(&ProgressBar::Show, &bar)},
                         options);
  }
  options.suites = flags.suites;
  if (flags.run == 0) return ApproveFolder(flags.from, flags.expect, options);
  ASSIGN_OR_RETURN(const RemoteHistory history, RemoteHistory::Open(flags.server));
  return ApproveStoredRun(history, flags.run, options);
}

Outcome RunApprove(const ApproveFlags& flags) {
  ASSIGN_OR_RETURN(const std::string variant, VariantOf(flags));
  const ApprovalOptions options{.filters = flags.filters,
                                .groups = flags.groups,
                                .variant = variant,
                                .prune = flags.prune,
                                .dry_run = flags.dry_run};
  ASSIGN_OR_RETURN(const ApprovalResult result, Approve(flags, options));
  flags.json ? PrintRaw(ToJson(result.changes)) : PrintApproval(result, options);
  return ExitFor(result);
}

}  // namespace

void AddApproveCommand(Command program) {
  auto [command, flags] =
      program.Add("approve", "Make new and changed frames the goldens",
                  "frameproof approve --from report --filter 'title/*'", RunApprove);
  AddSuiteFlags(command, flags, "Take only such cases, or such frames as CASE/FRAME");
  command
      .Option("--from", flags.from, "DIR",
              "Take the frames from this output of `check` or `diff`, without rendering")
      .NotEmpty();
  command
      .Option("--expect", flags.expect, "HASH",
              "Only if it is still the output that report.html showed")
      .NotEmpty()
      .Needs("--from");
  command
      .Option("--run", flags.run, "N", "Or take the frames that were accepted in this stored run")
      .Excludes("--from")
      .Needs("--server")
      .Range(1, INT32_MAX);
  command.Option("--group", flags.groups, "ID", "Take only the frames of this group of changes");
  command.Switch("--prune", flags.prune, "Remove obsolete goldens too, after a complete run");
  command.Switch("--dry-run", flags.dry_run, "Only list what would change");
}

}  // namespace frameproof
