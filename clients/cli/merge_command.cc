#include <set>

#include "clients/cli/run_output.h"

namespace frameproof {
namespace {

absl::Status CopyImages(pb::Report& report, const fs::path& from, const fs::path& to) {
  std::vector<std::string> images;
  for (pb::CaseReport& test : *report.mutable_cases())
    ForEachImage(test, [&](const std::string& image) { images.push_back(image); });
  for (const std::string& image : images) {
    ASSIGN_OR_RETURN(const Bytes file, ReportFolder::ReadImage(from, image));
    RETURN_IF_ERROR(WriteFile(to / fs::path(image).lexically_normal(), *file));
  }
  return absl::OkStatus();
}

// A missing shard would hide its failures.
absl::Status CheckShards(const MergeFlags& flags, const std::vector<pb::Report>& shards) {
  std::set<int> seen;
  for (size_t i = 0; i < shards.size(); ++i) {
    const std::string& folder = flags.folders[i];
    if (shards[i].shard_count() == 0) return Invalid(folder, ": this run was not a shard");
    if (shards[i].plan() != shards[0].plan() ||
        shards[i].shard_count() != shards[0].shard_count()) {
      return Invalid(folder, " and ", flags.folders[0],
                     " are shards of different runs: the commit, the version of Frameproof, a "
                     "suite or a scene differs");
    }
    if (!seen.insert(shards[i].shard()).second)
      return Invalid(folder, ": shard ", shards[i].shard(), " is given twice");
    std::error_code absent;
    if (fs::equivalent(folder, flags.out, absent))
      return Invalid("--out: ", folder, " is one of the shards");
  }
  for (int shard = 1; shard <= shards[0].shard_count(); ++shard) {
    if (!seen.contains(shard))
      return Invalid("shard ", shard, " of ", shards[0].shard_count(), " is missing");
  }
  return absl::OkStatus();
}

}  // namespace

Outcome RunMerge(const MergeFlags& flags) {
  std::vector<pb::Report> shards;
  for (const std::string& folder : flags.folders) {
    ASSIGN_OR_RETURN(shards.emplace_back(), ReportFolder::ReadReport(folder));
  }
  RETURN_IF_ERROR(CheckShards(flags, shards));
  ASSIGN_OR_RETURN(const RunOutput out, RunOutput::Open(flags, flags, flags.out));
  pb::Report merged;
  merged.set_filtered(std::ranges::any_of(shards, &pb::Report::filtered));
  merged.set_complete(!merged.filtered());
  for (size_t i = 0; i < shards.size(); ++i) {
    if (out.folder().keeps())
      RETURN_IF_ERROR(CopyImages(shards[i], flags.folders[i], out.folder().path()));
    merged.mutable_cases()->MergeFrom(shards[i].cases());
  }
  return out.Deliver(merged);
}

}  // namespace frameproof
