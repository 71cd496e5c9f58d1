#include "clients/suites/approval.h"

#include <map>
#include <set>
#include "clients/suites/filters.h"
#include "clients/suites/git.h"
#include "clients/suites/goldens/diff_goldens.h"
#include "clients/suites/goldens/golden_store.h"
#include "clients/suites/named_pictures.h"
#include "clients/suites/reports/changes_hash.h"
#include "clients/suites/reports/wording.h"
#include "clients/suites/run_paths.h"
#include "clients/suites/suite_inputs.h"
#include "clients/suites/suite_run.h"
#include "renderer/base/words.h"
#include "renderer/formats/png/png_reader.h"
#include "server/checks/compare/digest.h"
#include "server/engine/tasks/parallel_for.h"

namespace frameproof {
namespace {

// One golden to write or remove.
struct Change {
  const pb::CaseReport* test;
  const pb::FrameReport* frame;
  std::string golden;
  absl::StatusOr<GoldenChange> made = GoldenChange::kNone;
};

class Approval {
 public:
  // read_image gives the file of one of the report's images. Of a stored run, only the frames that
  // were accepted are taken.
  Approval(const ApprovalOptions& options, const pb::Report& report, FileReader read_image,
           int32_t stored_run = 0)
      : options_(options),
        report_(report),
        read_image_(std::move(read_image)),
        stored_run_(stored_run) {}

  absl::StatusOr<ApprovalResult> Run() {
    std::vector<std::string> groups;
    for (const pb::ChangeGroup& group : report_.groups()) groups.push_back(group.id());
    for (const std::string& id : options_.groups) {
      if (std::ranges::count(groups, id) == 0)
        return At("nothing to approve", UnknownName("group", id, groups));
    }
    std::set<std::string> suites;
    if (!options_.variant.empty() && options_.variant != report_.variant()) {
      return Invalid("--variant: that run was of ",
                     report_.variant().empty() ? "no variant" : Quoted(report_.variant()));
    }
    if (!report_.golden_folder().empty()) {
      ASSIGN_OR_RETURN(diff_folder_, GoldenFolderOfDiff(report_, options_.suites, TopOfCheckout()));
    } else if (!options_.suites.empty()) {
      ASSIGN_OR_RETURN(const FoundSuites found, FindSuites(options_.suites));
      suites.insert(found.paths.begin(), found.paths.end());
    }
    const absl::Status may_prune = options_.prune ? MayPrune() : absl::OkStatus();
    for (const pb::CaseReport& test : report_.cases()) {
      if (suites.empty() || suites.contains(test.suite()))
        RETURN_IF_ERROR(Select(test, options_.prune && may_prune.ok()));
    }
    if (!selected_any_ && result_.changes.problems().empty())
      return Invalid("nothing to approve: no frame matches");
    if (changes_.empty() && result_.obsolete_left == 0 && result_.unaccepted > 0) {
      return Invalid("nothing to approve: no ", options_.filters.empty() ? "" : "matching ",
                     "frame of run ", stored_run_, " has been accepted; review it",
                     report_.url().empty() ? "" : " at ", report_.url());
    }
    if (!may_prune.ok()) Note(At("nothing was pruned", may_prune));

    const auto has_verdict = [&](pb::Verdict verdict) {
      return std::ranges::any_of(changes_, [&](const Change& each) {
        return each.frame->comparison().verdict() == verdict;
      });
    };
    // Approving a variant's frame may remove its golden.
    if (has_verdict(pb::OBSOLETE) || (has_verdict(pb::CHANGED) && !report_.variant().empty()))
      FindFilesInUse();
    if (has_verdict(pb::OBSOLETE)) named_by_ = PicturesNamedBelow(TopOfCheckout());
    if (has_verdict(pb::CHANGED)) FindFilesOfRun();
    ParallelFor(changes_.size(), [&](size_t i) {
      if (!IsObsolete(*changes_[i].frame)) changes_[i].made = Store(changes_[i]);
    });
    // One at a time, since each may remove a folder that another is using.
    for (Change& change : changes_) {
      if (IsObsolete(*change.frame)) change.made = Prune(change);
    }
    for (const Change& change : changes_) {
      if (!change.made.ok()) Note(change.made.status());
      if (!change.made.ok() || *change.made == GoldenChange::kNone) continue;
      (*change.made == GoldenChange::kRemoved ? result_.changes.add_removed()
                                              : result_.changes.add_written())
          ->assign(change.golden);
    }
    return result_;
  }

 private:
  static bool IsObsolete(const pb::FrameReport& frame) {
    return frame.comparison().verdict() == pb::OBSOLETE;
  }

  void Note(const absl::Status& problem) {
    result_.changes.add_problems(Printable(problem.message()));
    result_.has_errors |= !absl::IsAborted(problem);
  }

  absl::Status MayPrune() {
    if (!options_.filters.empty()) return Invalid("the run was filtered or sharded");
    RETURN_IF_ERROR(CheckPrunable(report_));
    if (diff_folder_) return absl::OkStatus();
    for (const pb::CaseReport& test : report_.cases()) {
      // It has only base changes, and its suite may be gone.
      if (test.suite_sha256().empty() && test.frames().empty()) continue;
      ASSIGN_OR_RETURN(const std::string sha256, LocalSuiteHash(test.suite()));
      if (sha256 != test.suite_sha256())
        return Invalid(test.suite(), " has changed since that run");
    }
    return absl::OkStatus();
  }

  // The report may be stale, and knows nothing of a suite that shares its goldens through a link.
  void FindFilesInUse() {
    for (const auto& [suite, hash] : suite_hashes_) in_use_.Add(suite, FilesInUse::kWasRun);
    for (const std::string& suite : AllSuitesBelow(TopOfCheckout()))
      in_use_.Add(suite, FilesInUse::kWasNotRun);
  }

  // Where approving the frame would write.
  fs::path GoldenOf(const pb::CaseReport& test, const pb::FrameReport& frame) const {
    return diff_folder_ ? *diff_folder_ / frame.name()
                        : GoldenPath(test.suite(), test.name(), frame.name(), report_.variant());
  }

  void FindFilesOfRun() {
    for (const pb::CaseReport& test : report_.cases()) {
      if (!diff_folder_) in_use_.Add(test.suite(), FilesInUse::kWasRun);
      for (const pb::FrameReport& frame : test.frames()) {
        if (IsObsolete(frame)) continue;
        for (const fs::path& step : LinkChain(GoldenOf(test, frame)))
          frames_held_to_[PlaceOf(step)].emplace_back(&test, &frame);
      }
    }
  }

  // Whether a link among the goldens leads to that of a frame that is not in the run.
  bool IsBorrowed(const Change& change) const {
    const fs::path top = GoldenFolder(change.test->suite());
    const fs::path real = RealPath(change.golden);
    const bool is_another_suites = RealPath(top) != PlaceOf(top) && HasSuite(RealPath(top));
    if (!is_another_suites &&
        real == RealPath(top) / fs::path(change.golden).lexically_relative(top))
      return false;
    const auto holders = frames_held_to_.find(real);
    const bool is_among_goldens =
        IsWithin(real, top) || std::ranges::any_of(real, IsGoldenFolderName);
    return is_among_goldens && (holders == frames_held_to_.end() || holders->second.size() == 1);
  }

  // Refuses to replace a file that is also an input, or the golden of a frame with other pixels.
  absl::Status CheckReplaceable(const Change& change) const {
    if (const std::string reader = in_use_.ReaderOf(change.golden); !reader.empty()) {
      return Invalid(
          change.golden, ": ", reader,
          " reads this file as an input too, so it is left alone; keep inputs apart from goldens");
    }
    if (!diff_folder_ && IsBorrowed(change)) {
      return Invalid(change.golden, ": it leads to ", FromHere(RealPath(change.golden)),
                     ", whose own frame this run didn't draw, so it is left alone");
    }
    const auto sharers = frames_held_to_.find(PlaceOf(change.golden));
    if (sharers == frames_held_to_.end()) return absl::OkStatus();
    for (const auto& [test, frame] : sharers->second) {
      if (frame->comparison().after_digest() == change.frame->comparison().after_digest()) continue;
      return Invalid(change.golden, ": it is also the golden of ", FullName(*test, *frame), " in ",
                     test->suite(),
                     ", which looks different, so it is left alone; give each its own file");
    }
    return absl::OkStatus();
  }

  // A report may come from elsewhere, so goldens go only beside a suite that is really here.
  absl::StatusOr<std::string> LocalSuiteHash(const std::string& path) {
    if (path.empty())
      return Invalid("this output of `diff` doesn't say where its goldens are; run `diff` again");
    const auto [entry, is_new] = suite_hashes_.try_emplace(path);
    if (is_new) {
      if (!Exists(path))
        return Invalid(path,
                       ": there is no such suite here; approve in the folder that `check` ran in");
      ASSIGN_OR_RETURN(const Suite suite, Suite::Read(path));
      entry->second = suite.sha256;
    }
    return entry->second;
  }

  absl::Status Select(const pb::CaseReport& test, bool prune) {
    const bool whole = Selects(options_.filters, test.name());
    if (MayHoldSelected(options_.filters, test.name())) {
      for (const std::string& warning : test.warnings()) {
        // A stored run may give a case in two parts.
        const std::string line = absl::StrCat(TitleOf(test), ": ", warning);
        if (warned_.insert(line).second) result_.changes.add_warnings(line);
      }
    }
    if (!test.error().empty()) {
      if (test.name().empty() || MayHoldSelected(options_.filters, test.name()))
        Note(Invalid(test.error()));
      return absl::OkStatus();
    }
    selected_any_ |= whole;
    for (const pb::FrameReport& frame : test.frames()) {
      if (!whole && !Selects(options_.filters, FullName(test, frame))) continue;
      selected_any_ = true;
      const pb::Verdict verdict = frame.comparison().verdict();
      if (verdict == pb::UNREADABLE) Note(Invalid(frame.comparison().error()));
      if (!IsReviewable(frame)) continue;
      if (!options_.groups.empty() && std::ranges::count(options_.groups, frame.group()) == 0)
        continue;
      const bool unaccepted = stored_run_ != 0 && frame.review().decision() != pb::Review::ACCEPTED;
      if (unaccepted || (verdict == pb::OBSOLETE && !prune)) {
        ++(unaccepted ? result_.unaccepted : result_.obsolete_left);
        continue;
      }
      RETURN_IF_ERROR(diff_folder_ ? CheckGoldenOfDiff(*diff_folder_, frame)
                                   : LocalSuiteHash(test.suite()).status());
      changes_.push_back({&test, &frame,
                          IsObsolete(frame) && !diff_folder_
                              ? fs::path(frame.golden()).lexically_normal()
                              : GoldenOf(test, frame)});
    }
    return absl::OkStatus();
  }

  absl::StatusOr<GoldenChange> Prune(const Change& change) const {
    const fs::path golden = change.golden;
    const auto stays = [&](const std::string& reason) {
      return absl::AbortedError(absl::StrCat(change.golden, ": ", reason, ", so it stays"));
    };
    const fs::path top = diff_folder_.value_or(GoldenFolder(change.test->suite()));
    if (!IsWithin(golden.parent_path(), top))
      return Invalid(change.golden,
                     ": this is not one of the suite's goldens, or a link leads out of them");
    if (const std::string user = in_use_.UserOf(golden); !user.empty())
      return stays(user + " uses it");
    if (const auto named = named_by_.find(PlaceOf(golden)); named != named_by_.end())
      return stays(named->second + " names it");
    // The case of a `diff` is named for its folder of frames.
    if (diff_folder_ && Exists(FullName(*change.test, *change.frame)))
      return stays(change.test->name() + " now has its frame");
    const int64_t depth = std::ranges::count(golden.lexically_relative(top).native(), '/');
    if (!diff_folder_ && depth != 1 && !IsVariantGolden(golden, top))
      return stays("no golden is ever written there");
    if (change.frame->comparison().before_digest().empty())
      return stays("it can't be read as a picture");
    if (!report_.variant().empty() && !IsVariantGolden(golden, top))
      return stays("it is shared, and only a run without --variant can prune it");
    ASSIGN_OR_RETURN(
        const bool removed,
        RemoveGolden(golden, top, change.frame->comparison().before_digest(), options_.dry_run));
    return removed ? GoldenChange::kRemoved : GoldenChange::kNone;
  }

  absl::StatusOr<GoldenChange> Store(const Change& change) const {
    const pb::Comparison& comparison = change.frame->comparison();
    if (comparison.verdict() == pb::CHANGED) RETURN_IF_ERROR(CheckReplaceable(change));
    const std::string& name = change.frame->actual_image();
    ASSIGN_OR_RETURN(const Bytes file, read_image_(name));
    thread_local Image image;
    RETURN_IF_ERROR(At(name, ReadPng(*file, Fidelity::kExact, image)));
    if (Digest(image) != comparison.after_digest())
      return Invalid(name, ": this is not the frame that the run drew");
    const std::string& seen = comparison.before_digest();
    if (!report_.variant().empty() && !diff_folder_)
      return StoreVariantGolden(change.golden, {image, comparison.after_digest()}, seen,
                                options_.dry_run);
    ASSIGN_OR_RETURN(
        const bool written,
        StoreGolden(change.golden, {image, comparison.after_digest()}, seen, options_.dry_run));
    return written ? GoldenChange::kWritten : GoldenChange::kNone;
  }

  const ApprovalOptions& options_;
  const pb::Report& report_;
  FileReader read_image_;
  int32_t stored_run_;
  std::map<std::string, std::string> suite_hashes_;
  // Set for the report of a `diff`.
  std::optional<fs::path> diff_folder_;
  std::vector<Change> changes_;
  FilesInUse in_use_;
  std::map<fs::path, std::string> named_by_;
  // The run's frames by where their goldens are. Links can give one file several.
  std::map<fs::path, std::vector<std::pair<const pb::CaseReport*, const pb::FrameReport*>>>
      frames_held_to_;
  std::set<std::string> warned_;
  bool selected_any_ = false;
  ApprovalResult result_;
};

}  // namespace

absl::StatusOr<ApprovalResult> RunAndApprove(const std::vector<std::string>& suites, RunOptions run,
                                             const ApprovalOptions& options) {
  // Cases without goldens matter only to pruning, which needs a run that didn't fail.
  run.sweeps = options.prune;
  run.repeats_every_frame = true;
  run.variant = options.variant;
  if (!options.filters.empty())
    run.wanted = [&](const std::string& name) { return MayHoldSelected(options.filters, name); };
  ASSIGN_OR_RETURN(const ReportFolder out, ReportFolder::Temporary());
  ASSIGN_OR_RETURN(const FoundSuites found, FindSuites(suites));
  ASSIGN_OR_RETURN(pb::Report report, RunSuites(found, run, out));
  Conclude(report);
  const auto read = [&](const std::string& image) -> absl::StatusOr<Bytes> {
    ASSIGN_OR_RETURN(const std::string path, out.StagedPath(image));
    return ReadFile(path);
  };
  return Approval(options, report, read).Run();
}

absl::StatusOr<ApprovalResult> ApproveFolder(const std::string& folder,
                                             const std::string& expected_hash,
                                             const ApprovalOptions& options) {
  ASSIGN_OR_RETURN(const pb::Report report, ReportFolder::ReadReport(folder));
  if (!expected_hash.empty() && expected_hash != ChangesHash(report)) {
    return Invalid(
        folder,
        " now holds other changes than those that were reviewed; open its report.html again");
  }
  return Approval(options, report, std::bind_front(ReportFolder::ReadImage, folder)).Run();
}

absl::StatusOr<ApprovalResult> ApproveStoredRun(const RemoteHistory& history, int32_t run,
                                                const ApprovalOptions& options) {
  ASSIGN_OR_RETURN(pb::GetRunResponse stored, history.GetRun(run));
  pb::Report& report = *stored.mutable_report();
  RETURN_IF_ERROR(NamePathsFromHere(stored.run(), report));
  const auto fetch = [&](const std::string& digest) -> absl::StatusOr<Bytes> {
    pb::GetFrameRequest request;
    request.set_digest(digest);
    ASSIGN_OR_RETURN(pb::GetFrameResponse frame, history.GetFrame(request));
    return std::make_shared<const std::string>(std::move(*frame.mutable_data()));
  };
  return Approval(options, report, fetch, run).Run();
}

}  // namespace frameproof
