#include "clients/cli/commands/check.h"

#include <set>

#include "clients/cli/flags/flag_values.h"
#include "clients/cli/output/progress_bar.h"
#include "clients/cli/output/run_output.h"
#include "clients/suites/base_changes.h"
#include "clients/suites/filters.h"
#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/reports/shell_word.h"
#include "clients/suites/suite_run.h"

namespace frameproof {
namespace {

struct CheckFlags : SuiteFlags, PublishFlags {
  std::string out;
  std::string shard;
  std::optional<int64_t> frame;
  bool keep_going = false;
};

absl::Status AmongGoldens(const CheckFlags& flags) {
  return Invalid("--out: ", flags.out, " is among goldens, where `check` never writes");
}

absl::StatusOr<pb::Report> RunWithProgress(const FoundSuites& suites, RunOptions options,
                                           const ReportFolder& out) {
  ProgressBar bar;
  options.on_progress = std::bind_front(&ProgressBar::Show, &bar);
  return RunSuites(suites, options, out);
}

Outcome RunCheck(const CheckFlags& flags) {
  RunOptions options{.server = flags.server,
                     .jobs = flags.jobs,
                     .only_frame = flags.frame,
                     .keep_going = flags.keep_going};
  ASSIGN_OR_RETURN(options.variant, VariantOf(flags));
  std::set<std::string> matched;
  if (!flags.filters.empty()) {
    options.wanted = [&](const std::string& name) {
      for (const std::string& filter : flags.filters) {
        if (Selects({filter}, name)) matched.insert(filter);
      }
      return Selects(flags.filters, name);
    };
  }
  if (!flags.shard.empty()) {
    ASSIGN_OR_RETURN(const auto numbers, ParseNumbers("--shard", flags.shard, "I/N", '/'));
    options.shard = numbers[0];
    options.shard_count = numbers[1];
    if (options.shard < 1 || options.shard > options.shard_count)
      return Invalid("--shard: I/N needs an I from 1 to N");
  }
  // A shard may be published later, by `merge`.
  options.digests = flags.publish || (options.shard_count > 0 && !flags.out.empty());
  for (const fs::path& part : fs::path(flags.out)) {
    if (IsGoldenFolderName(part)) return AmongGoldens(flags);
  }
  ASSIGN_OR_RETURN(const FoundSuites suites, FindSuites(flags.suites));
  for (const std::string& suite : suites.paths) {
    if (!flags.out.empty() && IsWithin(flags.out, GoldenFolder(suite))) return AmongGoldens(flags);
  }
  const absl::StatusOr<MergeBase> base =
      flags.base.empty() ? MergeBase() : MergeBase::Find(flags.base, suites);
  RETURN_IF_ERROR(At("--base", base.status()));
  ASSIGN_OR_RETURN(const RunOutput out, RunOutput::Open(flags, flags, flags.out));
  ASSIGN_OR_RETURN(pb::Report report, RunWithProgress(suites, options, out.folder()));
  const bool all_read = std::ranges::none_of(
      report.cases(), [](const pb::CaseReport& test) { return test.suite_sha256().empty(); });
  std::string selection;
  for (const std::string& path : flags.suites) absl::StrAppend(&selection, " ", ShellWord(path));
  for (const std::string& filter : flags.filters) {
    if (all_read && !matched.contains(filter))
      return Invalid("nothing to check: no case matches --filter ", filter);
    absl::StrAppend(&selection, " --filter=", ShellWord(filter));
  }
  if (!options.variant.empty()) selection += " --variant=" + ShellWord(options.variant);
  if (!flags.base.empty()) {
    RETURN_IF_ERROR(
        At("--base", AddBaseChanges(*base, flags.suites, suites, options, out.folder(), report)));
  }
  // No arguments of `approve` select one shard's cases, so a shard's advice is to use its output.
  return out.Deliver(
      report, flags.shard.empty() ? selection : " --from DIR, after checking with --out DIR");
}

}  // namespace

void AddCheckCommand(Command program) {
  auto [command, flags] = program.Add("check", "Hold frames to their goldens and claims",
                                      "frameproof check goldens --out report", RunCheck);
  AddSuiteFlags(command, flags, "Run only the cases with such a name");
  command.Option("--out", flags.out, "DIR", "Write reports, and pictures of each failure");
  command.Option("--base", flags.base, "REF",
                 "Show the goldens that changed since the merge base with this branch");
  command.Option("--shard", flags.shard, "I/N", "Run one of N parts; `merge` joins them");
  command.Option("--frame", flags.frame, "N", "Examine only this frame of a case")
      .Needs("--filter");
  command.Switch("--keep-going", flags.keep_going,
                 "Go on past a counterexample, and say which views fail");
  AddPublishFlags(command, flags);
}

}  // namespace frameproof
