#include "clients/suites/suite_search.h"

#include <set>

#include "absl/strings/ascii.h"
#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/suite.h"
#include "renderer/base/unicode.h"

namespace frameproof {
namespace {

// What lies below a folder, without following links.
struct Survey {
  std::set<std::string> suites;
  std::set<std::string> golden_folders;
  std::set<std::string> linked_folders;
  // Of the first folder that couldn't be read.
  absl::Status status;
};

bool HasCases(const std::string& path) {
  if (!Exists(path)) return false;
  const absl::StatusOr<Suite> suite = Suite::Read(path);
  return suite.ok() && !suite->message.cases().empty();
}

// Finds the suite of "NAME.approved" even if it is called NAME.txtpb, which a search would miss.
void AddOwners(const fs::path& goldens, std::set<std::string>& suites) {
  const auto named = [&](const char* end) { return fs::path(goldens).replace_extension(end); };
  // Beside NAME.suite.txtpb, it is more likely that suite's scene.
  const bool is_owned = Exists(named(".suite.txtpb")) || Exists(named(".suite.json"));
  for (const char* extension : {".txtpb", ".json"}) {
    if (is_owned ? HasCases(named(extension)) : Exists(named(extension)))
      suites.insert(named(extension));
  }
}

void Look(const fs::path& folder, Survey& survey) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code broken_link;
    if (name.starts_with('.') || name == "node_modules") continue;
    if (!entry->is_directory(broken_link)) {
      if (IsSuiteName(name)) survey.suites.insert(FromHere(entry->path()));
      continue;
    }
    const std::string path = FromHere(entry->path());
    if (IsGoldenFolderName(name)) survey.golden_folders.insert(path);
    if (name.ends_with(".approved")) AddOwners(path, survey.suites);
    if (!entry->is_symlink(broken_link)) {
      Look(path, survey);
    } else if (!name.starts_with("bazel-") && !IsWithin(folder, path)) {
      // Bazel's links lead to copies of the sources, and one that leads up is no part of `folder`.
      survey.linked_folders.insert(path);
    }
  }
  if (error) survey.status.Update(SystemError(folder, error.value()));
}

// Other tools have folders named "approved" too, so it looks for files laid out as CASE/FRAME.png.
bool HoldsGoldens(const std::string& folder) {
  const absl::StatusOr<std::vector<std::string>> files = ListFiles(folder);
  return !files.ok() || std::ranges::any_of(*files, [](const std::string& file) {
    const bool in_case = std::ranges::count(file, '/') == 1 || IsVariantGolden(file, "");
    return in_case && HasExtension(file, ".png");
  });
}

// Knows which goldens a run's suites check, under any of their names.
class Coverage {
 public:
  explicit Coverage(const std::set<std::string>& suites) {
    for (const std::string& suite : suites) {
      places_.insert(PlaceOf(GoldenFolder(suite)));
      places_.insert(RealPath(GoldenFolder(suite)));
    }
  }

  std::vector<std::string> Orphans(const Survey& survey) const {
    std::vector<std::string> orphans;
    for (const std::string& folder : survey.golden_folders) {
      if (!places_.contains(PlaceOf(folder)) && HoldsGoldens(folder)) orphans.push_back(folder);
    }
    return orphans;
  }

  // A suite, or goldens, that lie behind a link and aren't checked; or "".
  std::string MissedBehind(const std::string& link, std::set<fs::path>& visited) const {
    if (!visited.insert(RealPath(link)).second) return "";
    Survey behind;
    Look(link, behind);
    for (const std::string& suite : behind.suites) {
      if (!places_.contains(PlaceOf(GoldenFolder(suite)))) return suite;
    }
    if (const std::vector<std::string> orphans = Orphans(behind); !orphans.empty())
      return orphans[0];
    for (const std::string& next : behind.linked_folders) {
      if (std::string missed = MissedBehind(next, visited); !missed.empty()) return missed;
    }
    return "";
  }

 private:
  std::set<fs::path> places_;
};

std::map<std::string, std::string> Unchecked(const Survey& survey) {
  std::map<std::string, std::string> errors;
  const Coverage coverage(survey.suites);
  for (const std::string& folder : coverage.Orphans(survey)) {
    const std::string stem = fs::path(folder).stem();
    errors[folder] = absl::StrCat(folder, ": these goldens have no suite; put ",
                                  fs::path(folder).has_extension() ? stem + "." : "",
                                  "suite.txtpb back beside them, or move or delete them");
  }
  std::set<fs::path> visited;
  for (const std::string& link : survey.linked_folders) {
    const std::string missed = coverage.MissedBehind(link, visited);
    if (missed.empty()) continue;
    errors[link] =
        absl::StrCat(link, ": links to folders aren't followed, so ", missed,
                     " would go unchecked; name this folder too, or only those to check");
  }
  return errors;
}

}  // namespace

bool IsSuiteName(const fs::path& path) {
  const std::string name = absl::AsciiStrToLower("." + path.filename().native());
  return name.ends_with(".suite.txtpb") || name.ends_with(".suite.json");
}

absl::StatusOr<FoundSuites> FindSuites(const std::vector<std::string>& paths) {
  Survey all;
  for (const std::string& path : paths.empty() ? std::vector<std::string>{"."} : paths) {
    if (!Exists(path)) return Invalid(path, ": there is no such suite or folder");
    Survey here;
    if (IsFolder(path)) {
      Look(path, here);
    } else {
      here.suites.insert(FromHere(path));
    }
    RETURN_IF_ERROR(here.status);
    if (here.suites.empty()) {
      const std::map<std::string, std::string> unchecked = Unchecked(here);
      if (!unchecked.empty()) return Invalid("nothing to check: ", unchecked.begin()->second);
      return Invalid(path,
                     ": nothing to check; no file here is named suite.txtpb, *.suite.txtpb or the "
                     "same with .json. `frameproof init` writes one");
    }
    all.suites.merge(here.suites);
    all.golden_folders.merge(here.golden_folders);
    all.linked_folders.merge(here.linked_folders);
  }
  std::map<std::string, std::string> owners;
  for (const std::string& suite : all.suites) {
    const auto [other, is_new] = owners.emplace(FoldedName(GoldenFolder(suite).native()), suite);
    if (!is_new)
      return Invalid(other->second, " and ", suite,
                     " would share one folder of goldens; rename one");
  }
  return FoundSuites{{all.suites.begin(), all.suites.end()}, Unchecked(all)};
}

std::vector<std::string> SuitesBelow(const std::string& folder) {
  Survey survey;
  Look(folder, survey);
  return {survey.suites.begin(), survey.suites.end()};
}

std::vector<std::string> AllSuitesBelow(const std::string& folder) {
  std::vector<std::string> suites = SuitesBelow(folder);
  const auto left_out = [](const fs::path& path, bool is_folder) {
    const std::string name = path.filename();
    return is_folder ? name == ".git" || name == "node_modules" || name.starts_with("bazel-")
                     : !HasExtension(name, ".txtpb") && !HasExtension(name, ".json");
  };
  for (const std::string& name : ListFiles(folder, left_out).value_or(std::vector<std::string>())) {
    if (const std::string path = FromHere(fs::path(folder) / name); HasCases(path))
      suites.push_back(path);
  }
  return suites;
}

}  // namespace frameproof
