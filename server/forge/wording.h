#pragma once

#include <string>
#include <vector>

#include "frameproof/v1/history.pb.h"
#include "server/reports/report.h"

// What a forge shows of a stored run, within GitHub's limits on length.
namespace frameproof {

// A comment lists at most this many groups, claims or errors of a run, and this many runs.
inline constexpr int kMostListed = 20;

struct CommitStatus {
  bool operator==(const CommitStatus&) const = default;

  std::string context;
  std::string state;
  std::string description;
  std::string url;
};

// It has no counts, so that most decisions leave it alone: GitHub takes only 1,000 for a commit.
CommitStatus StatusOf(const pb::Run& run, const std::string& variant);

// Markdown, with a part for each run. A report needs only the cases that have a failed claim or an
// error.
std::string CommentOn(std::vector<pb::GetRunResponse> runs);

}  // namespace frameproof
