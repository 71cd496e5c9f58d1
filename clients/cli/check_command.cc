#include "clients/cli/flag_values.h"
#include "clients/cli/suite.h"
#include "clients/cli/suite_run.h"

namespace frameproof {

Outcome RunCheck(const CheckFlags& flags) {
  RunOptions options{.only_frame = flags.frame};
  if (!flags.filters.empty())
    options.wanted = [&](const std::string& name) { return Selects(flags.filters, name); };
  if (!flags.shard.empty()) {
    ASSIGN_OR_RETURN(const auto numbers, ParseNumbers("--shard", flags.shard, "I/N", '/'));
    options.shard = numbers[0];
    options.shard_count = numbers[1];
    if (options.shard < 1 || options.shard > options.shard_count)
      return Invalid("--shard: I/N needs an I from 1 to N");
  }
  for (const fs::path& part : fs::path(flags.out)) {
    if (part == "approved" || part.extension() == ".approved") {
      return Invalid("--out: ", flags.out, " is among goldens, where `check` never writes");
    }
  }
  ASSIGN_OR_RETURN(const ReportFolder out, ReportFolder::Create(flags.out));
  ASSIGN_OR_RETURN(pb::Report report, RunSuites(flags, options, out));
  return out.Deliver(report, flags.json);
}

}  // namespace frameproof
