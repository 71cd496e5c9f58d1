#include "clients/suites/base_changes.h"

#include <deque>
#include <set>

#include "absl/strings/strip.h"
#include "clients/suites/git.h"
#include "clients/suites/git_tree.h"
#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/run_paths.h"
#include "clients/suites/suite.h"
#include "renderer/base/sha256.h"
#include "renderer/base/words.h"
#include "renderer/formats/frame_file.h"
#include "server/checks/compare/difference.h"
#include "server/checks/compare/digest.h"
#include "server/engine/tasks/parallel_for.h"

namespace frameproof {
namespace {

// How many of the merge base's goldens are held in memory at once.
constexpr size_t kBatch = 64;

// A file that is among a suite's goldens now, or was at the merge base.
struct Golden {
  std::string suite;
  // A folder that is named for no case stands for one.
  std::string case_name;
  // Its case's folder, and its path within that.
  std::string folder;
  std::string file;
  // What its frame was held to, and is held to. Without a variant's file, that is the shared one.
  const GitTree::File* before = nullptr;
  std::string after;
  // A variant's new file is a change even with the old shared pixels, since it keeps the variant on
  // them.
  bool is_added = false;

  fs::path path() const { return GoldenFolder(suite) / folder / file; }
};

// A golden whose bytes differ.
struct Change {
  const Golden* golden;
  pb::CaseReport* test;
  Bytes before;
  pb::FrameReport frame;
  std::vector<std::string> warnings;
  absl::Status status;
};

// "@VARIANT/FRAME.png" falls back to "FRAME.png".
std::string SharedFile(const std::string& file) {
  return VariantFolderOf(file).empty() ? file : file.substr(file.find('/') + 1);
}

// Whether the file on disk is what git has, or what its Git LFS pointer stands for.
bool IsUnchanged(const std::string& path, const std::string& in_git) {
  const absl::StatusOr<Bytes> file = ReadFile(path);
  if (!file.ok()) return false;
  const std::string hash = LargeFileHash(in_git);
  return **file == in_git || (!hash.empty() && hash == Sha256(**file));
}

// A file that can't be read counts as absent, so that the other side is still reviewed.
bool Decode(const absl::StatusOr<Bytes>& file, absl::string_view side, Change& change, Image& out) {
  if (file.ok() && *file == nullptr) return false;
  const std::string path = change.golden->path();
  const absl::Status status =
      file.ok() ? ReadFrame(path, **file, Fidelity::kExact, out) : file.status();
  if (!status.ok()) {
    change.warnings.push_back(Printable(
        absl::StrCat(path, " is unreadable ", side, ", and counts as absent: ", status.message())));
  }
  return status.ok();
}

// Leaves the verdict PASSED if the pixels are the same.
absl::Status Compare(const ReportFolder& out, Change& change) {
  const Golden& golden = *change.golden;
  const absl::StatusOr<Bytes> file = golden.after.empty() ? Bytes() : ReadFile(golden.after);
  Image before;
  Image after;
  const bool had = Decode(change.before, "at the merge base", change, before);
  const bool has = Decode(file, "on this branch", change, after);
  pb::Comparison& comparison = *change.frame.mutable_comparison();
  if (had && has) {
    Differ differ;
    Judge(before, after, {}, {.explain = true, .image = out.keeps()}, differ, comparison);
    if (golden.is_added && comparison.verdict() == pb::PASSED) {
      comparison.set_verdict(pb::NEW);
      comparison.set_after_digest(Digest(after));
    }
  } else {
    comparison.set_verdict(had ? pb::OBSOLETE : has ? pb::NEW : pb::PASSED);
    if (had) comparison.set_before_digest(Digest(before));
    if (has) comparison.set_after_digest(Digest(after));
  }
  if (!IsReviewable(change.frame)) return absl::OkStatus();
  return out.KeepBaseImages(
      *change.test, golden.file,
      comparison.verdict() == pb::NEW ? "" : absl::string_view(*change.before),
      has ? absl::string_view(**file) : "", change.frame);
}

class BaseComparison {
 public:
  BaseComparison(const MergeBase& base, const RunOptions& options, const ReportFolder& out,
                 pb::Report& report)
      : base_(base), options_(options), out_(out), report_(report) {}

  absl::Status Run(const std::vector<std::string>& paths, const std::vector<std::string>& suites) {
    std::vector<fs::path> folders;
    folders.reserve(suites.size());
    for (const std::string& suite : suites) folders.push_back(GoldenFolder(suite));
    RETURN_IF_ERROR(tree_.Read(base_.top, base_.commit, folders));
    for (pb::CaseReport& test : *report_.mutable_cases())
      cases_[{test.suite(), test.name()}] = &test;
    for (const std::string& suite : suites) RETURN_IF_ERROR(ListGoldens(suite));
    for (const std::string& suite : DeletedSuites(paths, folders))
      RETURN_IF_ERROR(ListGoldens(suite));
    ASSIGN_OR_RETURN(std::vector<Change> changes, ChangedFiles());
    RETURN_IF_ERROR(CompareAll(changes));
    for (Change& change : changes) Report(change);
    for (pb::CaseReport& test : new_cases_) {
      if (!test.base_changes().empty() || !test.warnings().empty())
        report_.add_cases()->Swap(&test);
    }
    return absl::OkStatus();
  }

 private:
  using CaseKey = std::pair<std::string, std::string>;

  // The merge base's suites below `paths` whose goldens are in none of `folders`.
  std::vector<std::string> DeletedSuites(const std::vector<std::string>& paths,
                                         const std::vector<fs::path>& folders) const {
    std::set<fs::path> checked;
    for (const fs::path& folder : folders) checked.insert(FromTop(base_.top, folder));
    std::map<fs::path, std::string> owners;
    for (const std::string& path : paths.empty() ? std::vector<std::string>{"."} : paths) {
      const std::string below = FromTop(base_.top, path) / "";
      for (const auto& [file, entry] : tree_.files()) {
        if (HasExtension(file, ".png") || (below != "./" && !file.starts_with(below))) continue;
        const fs::path folder = GoldenFolder(file);
        // "hud.json" may be a scene of "hud.suite.txtpb".
        if (!checked.contains(folder) && (!owners.contains(folder) || IsSuiteName(file)))
          owners[folder] = file;
      }
    }
    std::vector<std::string> suites;
    for (const auto& [folder, suite] : owners) {
      if (!tree_.List(folder).empty()) suites.push_back(FromFolder(base_.top, suite));
    }
    return suites;
  }

  // Lists those that are this run's to compare.
  absl::Status ListGoldens(const std::string& suite) {
    const fs::path top = GoldenFolder(suite);
    const std::map<std::string, const GitTree::File*> before = tree_.List(FromTop(base_.top, top));
    ASSIGN_OR_RETURN(const std::vector<std::string> listed, ListFiles(top));
    const std::set<std::string> after(listed.begin(), listed.end());
    std::set<std::string> all = after;
    for (const auto& [path, file] : before) all.insert(path);

    std::map<std::string, std::string> case_names;
    if (const absl::StatusOr<Suite> read = Suite::Read(suite); read.ok()) {
      for (const pb::Case& test : read->message.cases())
        case_names[EscapeName(test.name())] = test.name();
    }
    // As with obsolete goldens, those of no case go to the first shard of an unfiltered run.
    const bool takes_strays = !options_.wanted && options_.shard <= 1;
    for (const std::string& path : all) {
      const size_t slash = path.find('/');
      const std::string folder = slash == std::string::npos ? "" : path.substr(0, slash);
      const bool is_stray = !case_names.contains(folder);
      Golden golden{suite, is_stray ? Printable(folder) : case_names[folder], folder,
                    path.substr(slash + 1)};
      const bool is_ours = is_stray ? takes_strays : cases_.contains({suite, golden.case_name});
      if (!is_ours || !HasExtension(path, ".png")) continue;
      const std::string shared = fs::path(golden.folder) / SharedFile(golden.file);
      for (const std::string& choice : {shared, path}) {
        if (before.contains(choice)) golden.before = before.at(choice);
        if (after.contains(choice)) golden.after = top / choice;
      }
      golden.is_added = !before.contains(path);
      goldens_.push_back(std::move(golden));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<Change>> ChangedFiles() {
    std::vector<const GitTree::File*> files;
    files.reserve(goldens_.size());
    for (const Golden& golden : goldens_)
      files.push_back(golden.after.empty() || golden.is_added ? nullptr : golden.before);
    std::vector<bool> unchanged(goldens_.size());
    RETURN_IF_ERROR(tree_.ReadEach(files, [&](size_t i, const std::string& bytes) {
      unchanged[i] = IsUnchanged(goldens_[i].after, bytes);
      return absl::OkStatus();
    }));
    std::vector<Change> changes;
    for (size_t i = 0; i < goldens_.size(); ++i) {
      if (!unchanged[i]) changes.push_back({&goldens_[i], &CaseOf(goldens_[i])});
    }
    return changes;
  }

  pb::CaseReport& CaseOf(const Golden& golden) {
    pb::CaseReport*& test = cases_[{Printable(golden.suite), golden.case_name}];
    if (test != nullptr) return *test;
    test = &new_cases_.emplace_back();
    test->set_suite(Printable(golden.suite));
    test->set_name(golden.case_name);
    return *test;
  }

  absl::Status CompareAll(std::vector<Change>& changes) const {
    std::vector<Change*> batch;
    const auto flush = [&] {
      ParallelFor(batch.size(), [&](size_t i) {
        batch[i]->status = Compare(out_, *batch[i]);
        batch[i]->before.reset();
      });
      batch.clear();
    };
    std::vector<const GitTree::File*> files;
    for (Change& change : changes) {
      if (files.emplace_back(change.golden->before) == nullptr) batch.push_back(&change);
    }
    RETURN_IF_ERROR(tree_.ReadEach(files, [&](size_t i, std::string bytes) -> absl::Status {
      const std::string hash = LargeFileHash(bytes);
      const absl::StatusOr<Bytes> file = hash.empty()
                                             ? std::make_shared<const std::string>(std::move(bytes))
                                             : ReadLargeFile(*files[i]->repository, hash);
      RETURN_IF_ERROR(At(changes[i].golden->path().native(), file.status()));
      changes[i].before = *file;
      batch.push_back(&changes[i]);
      if (batch.size() >= kBatch) flush();
      return absl::OkStatus();
    }));
    flush();
    for (const Change& change : changes) RETURN_IF_ERROR(change.status);
    return absl::OkStatus();
  }

  // A decision carries by the frame's name, so this is the name that it had before it was approved.
  std::string NameOf(const Change& change) {
    const std::string& file = change.golden->file;
    if (change.frame.comparison().verdict() == pb::OBSOLETE)
      return Printable(absl::StripSuffix(file, ".png"));
    const auto [names, is_new] = frame_names_.try_emplace(change.test);
    if (is_new) {
      for (const pb::FrameReport& frame : change.test->frames())
        names->second[EscapeName(frame.name())] = frame.name();
    }
    const std::string stem = fs::path(SharedFile(file)).replace_extension();
    return names->second.contains(stem) ? names->second[stem] : Printable(stem);
  }

  void Report(Change& change) {
    for (const std::string& warning : change.warnings) change.test->add_warnings(warning);
    if (!IsReviewable(change.frame)) return;
    change.frame.set_name(NameOf(change));
    change.frame.set_golden(Printable(change.golden->path().native()));
    change.test->add_base_changes()->Swap(&change.frame);
  }

  const MergeBase& base_;
  const RunOptions& options_;
  const ReportFolder& out_;
  pb::Report& report_;
  GitTree tree_;
  std::vector<Golden> goldens_;
  // By their suites and names.
  std::map<CaseKey, pb::CaseReport*> cases_;
  // For the folders that the report has no case for.
  std::deque<pb::CaseReport> new_cases_;
  // Of each case, by their escaped forms.
  std::map<const pb::CaseReport*, std::map<std::string, std::string>> frame_names_;
};

}  // namespace

absl::StatusOr<MergeBase> MergeBase::Find(const std::string& ref, const FoundSuites& suites) {
  const std::optional<fs::path> top = CheckoutOfRun(suites.paths.front());
  if (!top) return Invalid("this is not a git checkout");
  ASSIGN_OR_RETURN(const std::string shallow,
                   AskGit(*top, {"rev-parse", "--is-shallow-repository"}));
  const absl::StatusOr<std::string> tip =
      AskGit(*top, {"rev-parse", "--verify", "--end-of-options", ref + "^{commit}"});
  const absl::StatusOr<std::string> commit =
      tip.ok() ? AskGit(*top, {"merge-base", "HEAD", *tip}) : tip;
  if (commit.ok()) return MergeBase{*top, *commit};
  const std::string trouble = tip.ok() ? "HEAD has no history in common with " + Quoted(ref)
                                       : "git knows no commit " + Quoted(ref);
  if (shallow != "true")
    return Invalid(trouble, tip.ok() ? "" : "; check the name, or fetch that branch");
  return Invalid(
      trouble, " in this shallow clone; run `git fetch --unshallow origin ",
      "'+refs/heads/*:refs/remotes/origin/*'`, or give actions/checkout `fetch-depth: 0`");
}

absl::Status AddBaseChanges(const MergeBase& base, const std::vector<std::string>& paths,
                            const FoundSuites& suites, const RunOptions& options,
                            const ReportFolder& out, pb::Report& report) {
  report.set_merge_base(base.commit);
  return BaseComparison(base, options, out, report).Run(paths, suites.paths);
}

}  // namespace frameproof
