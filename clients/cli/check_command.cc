#include <set>

#include "clients/cli/flag_values.h"
#include "clients/cli/run_output.h"
#include "clients/cli/suite.h"
#include "clients/cli/suite_run.h"

namespace frameproof {
namespace {

absl::Status AmongGoldens(const CheckFlags& flags) {
  return Invalid("--out: ", flags.out, " is among goldens, where `check` never writes");
}

}  // namespace

Outcome RunCheck(const CheckFlags& flags) {
  RunOptions options{.only_frame = flags.frame};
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
  ASSIGN_OR_RETURN(const RunOutput out, RunOutput::Open(flags, flags, flags.out));
  ASSIGN_OR_RETURN(pb::Report report, RunSuites(suites, flags, options, out.folder()));
  const bool all_read = std::ranges::none_of(
      report.cases(), [](const pb::CaseReport& test) { return test.suite_sha256().empty(); });
  std::string selection;
  for (const std::string& path : flags.suites) absl::StrAppend(&selection, " ", ShellWord(path));
  for (const std::string& filter : flags.filters) {
    if (all_read && !matched.contains(filter))
      return Invalid("nothing to check: no case matches --filter ", filter);
    absl::StrAppend(&selection, " --filter=", ShellWord(filter));
  }
  // A shard's cases can't be named, and `approve` alone would take the other shards' too.
  return out.Deliver(
      report, flags.shard.empty() ? selection : " --from DIR, after checking with --out DIR");
}

}  // namespace frameproof
