#include "clients/suites/suite_inputs.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "clients/cpp/job_paths.h"
#include "clients/suites/captures/capture_files.h"
#include "clients/suites/goldens/golden_store.h"
#include "renderer/base/sha256.h"
#include "renderer/base/unicode.h"

namespace frameproof {

absl::StatusOr<std::vector<std::string>> CaseInputs::Add(const Suite& suite, int index) {
  const pb::Case& test = suite.message.cases(index);
  const std::string& path = suite.file.path();
  paths_.insert(path);
  if (!test.command().empty()) {
    for (pb::Claim claim : test.claims())
      ForEachPath(claim, [&](const std::string& name) { paths_.insert(Beside(path, name)); });
    return std::vector<std::string>();
  }
  for (const std::string& source : {test.scene(), test.capture(), test.script()}) {
    if (!source.empty() && !IsFolder(Beside(path, source))) paths_.insert(Beside(path, source));
  }
  ASSIGN_OR_RETURN(CasePlan plan, CasePlan::Make(suite, index));
  const auto add = [&](std::string& name) { paths_.insert(name); };
  if (plan.job.has_capture()) ForEachPath(*plan.job.mutable_capture(), add);
  for (pb::Claim& claim : *plan.job.mutable_claims()) ForEachPath(claim, add);
  if (plan.job.has_scene() && scenes_.insert(Sha256(plan.job.scene().SerializeAsString())).second) {
    // Loading stops at the first asset that fails, which running the case reports.
    ForEachPath(*plan.job.mutable_scene(), add);
    ListAssets(plan.job.scene(), paths_).IgnoreError();
  }
  std::vector<std::string> goldens;
  goldens.reserve(plan.frame_names.size());
  for (const std::string& frame : plan.frame_names)
    goldens.push_back(GoldenPath(path, test.name(), frame));
  return goldens;
}

std::string HashOfInput(const std::string& path) {
  if (path.ends_with('/')) {
    std::vector<std::string> names = ListFiles(path).value_or(std::vector<std::string>());
    std::erase_if(names, [](const std::string& name) { return !HasExtension(name, ".png"); });
    return Sha256(absl::StrJoin(names, "\n"));
  }
  const absl::StatusOr<Bytes> file = ReadOrFindAsset(path);
  if (!file.ok()) return "";
  const std::string& bytes = **file;
  const bool is_text =
      !HasExtension(path, ".bin") && !absl::StrContains(bytes, '\0') && IsUtf8(bytes);
  return is_text ? Sha256(absl::StrReplaceAll(bytes, {{"\r\n", "\n"}})) : Sha256(bytes);
}

void FilesInUse::Add(const std::string& suite, Standing standing) {
  if (!suites_.insert(suite).second) return;
  const absl::StatusOr<Suite> read = Suite::Read(suite);
  if (!read.ok()) return NoteAllIn(GoldenFolder(suite), suite);
  // One case's command may change another's files.
  const bool has_commands = std::ranges::any_of(
      read->message.cases(), [](const pb::Case& test) { return !test.command().empty(); });
  CaseInputs inputs;
  for (int i = 0; i < read->message.cases_size(); ++i) {
    const pb::Case& test = read->message.cases(i);
    const fs::path folder = CaseFolder(suite, test.name());
    // A capture often exists only where `check` ran. Then the report is all there is to go by.
    const bool unknown =
        !test.command().empty() ||
        (test.has_capture() && (has_commands || IsCaptureAbsent(suite, test.capture())));
    const absl::StatusOr<std::vector<std::string>> goldens = inputs.Add(*read, i);
    if (unknown && standing == kWasRun) continue;
    if (unknown || !goldens.ok()) {
      NoteAllIn(folder, suite);
      continue;
    }
    const std::set<fs::path> shared(goldens->begin(), goldens->end());
    for (const fs::path& golden : shared) Note(golden, suite);
    for (const std::string& file : ListFiles(folder).value_or(std::vector<std::string>())) {
      const fs::path golden = folder / file;
      if (!VariantFolderOf(file).empty() && shared.contains(SharedGolden(golden)) &&
          !RepeatsShared(golden))
        Note(golden, suite);
    }
  }
  for (const std::string& path : inputs.paths()) {
    Note(path, suite);
    for (const fs::path& step : LinkChain(path)) readers_.emplace(PlaceOf(step), suite);
  }
}

std::string FilesInUse::UserOf(const fs::path& path) const {
  const auto found = users_.find(PlaceOf(path));
  return found == users_.end() ? "" : found->second;
}

std::string FilesInUse::ReaderOf(const fs::path& path) const {
  const auto found = readers_.find(PlaceOf(path));
  return found == readers_.end() ? "" : found->second;
}

void FilesInUse::Note(const fs::path& path, const std::string& suite) {
  for (const fs::path& step : LinkChain(path)) users_.emplace(PlaceOf(step), suite);
}

void FilesInUse::NoteAllIn(const fs::path& folder, const std::string& suite) {
  for (const std::string& file : ListFiles(folder).value_or(std::vector<std::string>()))
    Note(folder / file, suite);
}

}  // namespace frameproof
