#pragma once

#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "clients/suites/reports/report_folder.h"
#include "server/reports/report.h"

namespace frameproof {

// Notes in a shard's report what each of these files holds now.
void RecordInputs(const std::set<std::string>& paths, pb::Report& shard);

// Notes which frames a case has, since a new captured file changes no other.
void RecordFrames(const fs::path& case_folder, const std::vector<std::string>& goldens,
                  pb::Report& shard);

// Whether the reports of `folders` are all the shards of one run, and saw the same files. Where
// their suites are at hand, those files must still be the same.
absl::Status CheckShards(const std::vector<std::string>& folders,
                         const std::vector<pb::Report>& shards);

// Joins shards that CheckShards accepts, and copies their pictures to `out`.
absl::StatusOr<pb::Report> MergeShards(const std::vector<std::string>& folders,
                                       std::vector<pb::Report> shards, const ReportFolder& out);

}  // namespace frameproof
