#include "clients/suites/run_paths.h"

#include <set>

#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "clients/suites/git.h"
#include "clients/suites/reports/shell_word.h"
#include "clients/suites/revision.h"
#include "clients/suites/suite.h"
#include "clients/suites/suite_search.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

void RenamePaths(pb::Report& report, const std::function<fs::path(const fs::path&)>& renamed) {
  const auto rename = [&](std::string* path) {
    if (!path->empty()) *path = Printable(renamed(*path).native());
  };
  rename(report.mutable_golden_folder());
  for (pb::CaseReport& test : *report.mutable_cases()) {
    const std::string old_word = ShellWord(test.suite());
    rename(test.mutable_suite());
    for (auto* frames : {test.mutable_frames(), test.mutable_base_changes()}) {
      for (pb::FrameReport& frame : *frames) rename(frame.mutable_golden());
    }
    for (pb::ClaimReport& claim : *test.mutable_claims()) {
      absl::StrReplaceAll({{old_word + " --filter=", ShellWord(test.suite()) + " --filter="}},
                          claim.mutable_reproduce());
    }
  }
}

// Finds the folder that a run's paths are from, by its first suite: this one, or else the only one
// that fits. A suite that is as the run saw it fits better than one that only has its name.
absl::StatusOr<fs::path> FolderOfRun(const pb::Report& report) {
  const auto test = std::ranges::find_if(
      report.cases(), [](const pb::CaseReport& each) { return !each.suite_sha256().empty(); });
  if (test == report.cases().end()) return ".";
  // By the suite that each leads to.
  std::map<fs::path, fs::path> folders = {{PlaceOf(test->suite()), "."}};
  for (const std::string& suite : SuitesBelow(TopOfCheckout())) {
    for (fs::path folder = PlaceOf(suite); folder.has_relative_path();) {
      folder = folder.parent_path();
      if (folder / test->suite() == PlaceOf(suite)) folders.try_emplace(PlaceOf(suite), folder);
    }
  }
  for (const bool exactly : {true, false}) {
    std::set<fs::path> fitting;
    for (const auto& [path, folder] : folders) {
      const absl::StatusOr<Suite> suite = Suite::Read(path);
      if (suite.ok() && (!exactly || suite->sha256 == test->suite_sha256())) fitting.insert(folder);
    }
    if (fitting.contains(".")) return ".";
    if (fitting.size() == 1) return *fitting.begin();
    if (fitting.empty()) continue;
    return Invalid(test->suite(), ": several suites could be this one; approve in the folder that ",
                   "`check` ran in");
  }
  return ".";
}

}  // namespace

std::optional<fs::path> CheckoutOfRun(const fs::path& suite) {
  const std::optional<fs::path> here = CheckoutOf(".");
  return here ? here : CheckoutOf(suite);
}

std::optional<fs::path> CheckoutOfRun(const pb::Report& report) {
  const bool has_suites = report.golden_folder().empty() && !report.cases().empty();
  return CheckoutOfRun(has_suites ? report.cases(0).suite() : report.golden_folder());
}

fs::path FromTop(const fs::path& top, const fs::path& path) {
  fs::path relative = (fs::current_path() / path).lexically_normal().lexically_relative(top);
  if (*relative.begin() != "..") return relative;
  // The checkout may have been named through a link.
  return IsWithin(path, top) ? RealPath(path).lexically_relative(top)
                             : (top / relative).lexically_normal();
}

fs::path FromFolder(const fs::path& folder, const fs::path& path) {
  if (path.is_absolute()) return path;
  const fs::path here = fs::current_path();
  return (here / folder / path).lexically_normal().lexically_relative(here);
}

void NamePathsFromTop(const fs::path& top, pb::Report& report) {
  RenamePaths(report, std::bind_front(FromTop, top));
}

absl::Status NamePathsFromHere(const pb::Run& run, pb::Report& report) {
  // A run has no project if it was made outside a checkout, or before runs had them. Then its paths
  // are from wherever `check` ran.
  const std::optional<fs::path> top = run.project().empty() ? std::nullopt : CheckoutOf(".");
  // A fork or `--project` gives one game two names, but they share their commits.
  if (top && !run.commit().empty() && Complete({}, top, "").project != run.project() &&
      !AskGit(*top, {"cat-file", "-e", "--end-of-options",
                     std::string(absl::StripSuffix(run.commit(), "-dirty"))})
           .ok()) {
    return Invalid("run ", run.id(), " is of the project ", Quoted(run.project()),
                   ", and this checkout lacks its commit; check the number, or fetch its branch");
  }
  ASSIGN_OR_RETURN(const fs::path folder, top ? *top : FolderOfRun(report));
  RenamePaths(report, std::bind_front(FromFolder, folder));
  return absl::OkStatus();
}

}  // namespace frameproof
