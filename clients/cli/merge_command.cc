#include "clients/cli/run_output.h"
#include "clients/cli/shards.h"

namespace frameproof {
namespace {

absl::Status CopyImages(pb::Report& report, const fs::path& from, const ReportFolder& to) {
  std::vector<std::string> images;
  for (pb::CaseReport& test : *report.mutable_cases())
    ForEachImage(test, [&](const std::string& image) { images.push_back(image); });
  for (const std::string& image : images) RETURN_IF_ERROR(to.CopyImage(from, image));
  return absl::OkStatus();
}

}  // namespace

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
  pb::Report merged;
  merged.set_filtered(std::ranges::any_of(shards, &pb::Report::filtered));
  merged.set_complete(!merged.filtered());
  for (size_t i = 0; i < shards.size(); ++i) {
    if (out.folder().keeps())
      RETURN_IF_ERROR(CopyImages(shards[i], flags.folders[i], out.folder()));
    merged.mutable_cases()->MergeFrom(shards[i].cases());
  }
  return out.Deliver(merged);
}

}  // namespace frameproof
