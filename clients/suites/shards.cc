#include "clients/suites/shards.h"

#include <map>

#include "absl/strings/str_join.h"
#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/suite_inputs.h"
#include "renderer/base/sha256.h"
#include "renderer/base/unicode.h"
#include "server/engine/tasks/parallel_for.h"

namespace frameproof {
namespace {

// How a key of Report.inputs starts if it names no file.
constexpr std::string_view kFramesOf = "the list of frames for ";

std::vector<std::string> HashesOf(const std::vector<std::string>& paths) {
  std::vector<std::string> hashes(paths.size());
  ParallelFor(paths.size(), [&](size_t i) { hashes[i] = HashOfInput(paths[i]); });
  return hashes;
}

// What RecordFrames would note now, for the captures that are at hand.
pb::Report FramesNow(const std::vector<pb::Report>& shards) {
  std::set<std::string> paths;
  for (const pb::Report& shard : shards) {
    for (const pb::CaseReport& test : shard.cases()) paths.insert(test.suite());
  }
  pb::Report now;
  for (const std::string& path : paths) {
    const absl::StatusOr<Suite> suite = Suite::Read(path);
    for (int i = 0; suite.ok() && i < suite->message.cases_size(); ++i) {
      const pb::Case& test = suite->message.cases(i);
      if (!test.has_capture()) continue;
      if (const auto goldens = CaseInputs().Add(*suite, i); goldens.ok())
        RecordFrames(CaseFolder(path, test.name()), *goldens, now);
    }
  }
  return now;
}

absl::Status CheckInputs(const std::vector<std::string>& folders,
                         const std::vector<pb::Report>& shards) {
  // The first shard that saw each file.
  std::map<std::string, size_t> witnesses;
  bool at_hand = false;
  for (size_t i = 0; i < shards.size(); ++i) {
    for (const pb::CaseReport& test : shards[i].cases()) at_hand |= Exists(test.suite());
    for (const auto& [path, hash] : shards[i].inputs()) {
      const size_t first = witnesses.emplace(path, i).first->second;
      if (shards[first].inputs().at(path) == hash) continue;
      return Invalid(folders[i], " and ", folders[first], " are shards of different runs: ", path,
                     " changed between them; run the older one again");
    }
  }
  if (!at_hand) return absl::OkStatus();
  std::vector<std::string> paths;
  for (const auto& [path, shard] : witnesses) {
    if (path.starts_with(kFramesOf)) continue;
    // A folder of captured or generated files may be only where the shards ran.
    if (path.ends_with('/') || IsFolder(fs::path(".") / fs::path(path).parent_path()))
      paths.push_back(path);
  }
  const std::vector<std::string> hashes = HashesOf(paths);
  for (size_t i = 0; i < paths.size(); ++i) {
    const size_t shard = witnesses[paths[i]];
    if (shards[shard].inputs().at(paths[i]) == hashes[i]) continue;
    return Invalid(paths[i], hashes[i].empty() ? " is gone" : " has another digest",
                   ": it has changed since ", folders[shard], " was run; run the shards again");
  }
  const pb::Report now = FramesNow(shards);
  for (const auto& [list, hash] : now.inputs()) {
    const auto seen = witnesses.find(list);
    if (seen == witnesses.end() || shards[seen->second].inputs().at(list) == hash) continue;
    return Invalid(list, " has changed since ", folders[seen->second],
                   " was run; run the shards again");
  }
  return absl::OkStatus();
}

absl::Status CopyImages(pb::Report& report, const fs::path& from, const ReportFolder& to) {
  std::vector<std::string> images;
  for (pb::CaseReport& test : *report.mutable_cases())
    ForEachImage(test, [&](const std::string& image) { images.push_back(image); });
  for (const std::string& image : images) RETURN_IF_ERROR(to.CopyImage(from, image));
  return absl::OkStatus();
}

}  // namespace

void RecordInputs(const std::set<std::string>& paths, pb::Report& shard) {
  const std::vector<std::string> list(paths.begin(), paths.end());
  const std::vector<std::string> hashes = HashesOf(list);
  for (size_t i = 0; i < list.size(); ++i) {
    // A shard may have only its own captures. A case that lacks a file fails anyway.
    if (!hashes[i].empty() && IsUtf8(list[i])) (*shard.mutable_inputs())[list[i]] = hashes[i];
  }
}

void RecordFrames(const fs::path& case_folder, const std::vector<std::string>& goldens,
                  pb::Report& shard) {
  const std::string key = std::string(kFramesOf) + case_folder.string();
  if (!goldens.empty() && IsUtf8(key))
    (*shard.mutable_inputs())[key] = Sha256(absl::StrJoin(goldens, "\n"));
}

absl::Status CheckShards(const std::vector<std::string>& folders,
                         const std::vector<pb::Report>& shards) {
  std::set<int> seen;
  for (size_t i = 0; i < shards.size(); ++i) {
    if (shards[i].shard_count() == 0) return Invalid(folders[i], ": this run was not a shard");
    if (shards[i].variant() != shards[0].variant())
      return Invalid(folders[i], " and ", folders[0], " are shards of different variants");
    if (shards[i].plan() != shards[0].plan() ||
        shards[i].shard_count() != shards[0].shard_count() ||
        shards[i].inputs().empty() != shards[0].inputs().empty()) {
      return Invalid(folders[i], " and ", folders[0],
                     " are shards of different runs: the commit, the version of Frameproof or a "
                     "suite differs");
    }
    if (shards[i].merge_base() != shards[0].merge_base())
      return Invalid(folders[i], " and ", folders[0], " were not given the same --base");
    if (!seen.insert(shards[i].shard()).second)
      return Invalid(folders[i], ": shard ", shards[i].shard(), " is given twice");
  }
  // A missing shard would hide its failures.
  for (int shard = 1; shard <= shards[0].shard_count(); ++shard) {
    if (!seen.contains(shard))
      return Invalid("shard ", shard, " of ", shards[0].shard_count(), " is missing");
  }
  return CheckInputs(folders, shards);
}

absl::StatusOr<pb::Report> MergeShards(const std::vector<std::string>& folders,
                                       std::vector<pb::Report> shards, const ReportFolder& out) {
  pb::Report merged;
  merged.set_filtered(std::ranges::any_of(shards, &pb::Report::filtered));
  merged.set_merge_base(shards[0].merge_base());
  merged.set_variant(shards[0].variant());
  merged.set_complete(!merged.filtered());
  for (size_t i = 0; i < shards.size(); ++i) {
    if (out.keeps()) RETURN_IF_ERROR(CopyImages(shards[i], folders[i], out));
    merged.mutable_cases()->MergeFrom(shards[i].cases());
  }
  return merged;
}

}  // namespace frameproof
