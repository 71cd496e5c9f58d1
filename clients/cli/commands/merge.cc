#include "clients/cli/commands/merge.h"

#include "clients/cli/output/run_output.h"
#include "clients/suites/shards.h"

namespace frameproof {
namespace {

struct MergeFlags : CommonFlags, PublishFlags {
  std::vector<std::string> folders;
  std::string out;
};

Outcome RunMerge(const MergeFlags& flags) {
  std::vector<pb::Report> shards;
  for (const std::string& folder : flags.folders) {
    ASSIGN_OR_RETURN(shards.emplace_back(), ReportFolder::ReadReport(folder));
    std::error_code absent;
    if (fs::equivalent(folder, flags.out, absent))
      return Invalid("--out: ", folder, " is one of the shards");
  }
  RETURN_IF_ERROR(CheckShards(flags.folders, shards));
  ASSIGN_OR_RETURN(const RunOutput out, RunOutput::Open(flags, flags, flags.out));
  ASSIGN_OR_RETURN(pb::Report merged, MergeShards(flags.folders, std::move(shards), out.folder()));
  return out.Deliver(merged);
}

}  // namespace

void AddMergeCommand(Command program) {
  auto [command, flags] = program.Add("merge", "Join the outputs of a run's shards",
                                      "frameproof merge shard-1 shard-2 --out report", RunMerge);
  AddCommonFlags(command, flags);
  AddPublishFlags(command, flags);
  command.Option("folders", flags.folders, "DIR", "The output of every shard").Required();
  command.Option("--out", flags.out, "DIR", "Write the whole run's reports and pictures");
}

}  // namespace frameproof
