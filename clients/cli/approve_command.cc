#include <map>
#include <set>

#include "clients/cli/golden_store.h"
#include "clients/cli/parallel.h"
#include "clients/cli/remote_history.h"
#include "clients/cli/suite.h"
#include "clients/cli/suite_inputs.h"
#include "clients/cli/suite_run.h"
#include "clients/cli/terminal.h"
#include "renderer/base/words.h"
#include "renderer/formats/png/png_reader.h"
#include "server/checks/compare/digest.h"

namespace frameproof {
namespace {

// The working directory, if it is in no git checkout.
fs::path TopOfCheckout() {
  for (fs::path folder = RealPath("."); folder.has_relative_path(); folder = folder.parent_path()) {
    if (Exists(folder / ".git")) return folder;
  }
  return ".";
}

// One golden to write or remove.
struct Change {
  const pb::CaseReport* test;
  const pb::FrameReport* frame;
  std::string golden;
  absl::StatusOr<bool> made = false;
};

class Approval {
 public:
  // read_image gives the file of one of the report's images.
  Approval(const ApproveFlags& flags, const pb::Report& report, FileReader read_image)
      : flags_(flags), report_(report), read_image_(std::move(read_image)) {}

  Outcome Run() {
    std::set<std::string> suites;
    if ((!flags_.from.empty() || flags_.run != 0) && !flags_.suites.empty()) {
      ASSIGN_OR_RETURN(const FoundSuites found, FindSuites(flags_.suites));
      suites.insert(found.paths.begin(), found.paths.end());
    }
    const absl::Status may_prune = flags_.prune ? MayPrune() : absl::OkStatus();
    for (const pb::CaseReport& test : report_.cases()) {
      if (suites.empty() || suites.contains(test.suite()))
        RETURN_IF_ERROR(Select(test, flags_.prune && may_prune.ok()));
    }
    if (!selected_any_ && result_.problems().empty())
      return Invalid("nothing to approve: no frame matches");
    if (changes_.empty() && obsolete_left_ == 0 && unaccepted_ > 0) {
      return Invalid("nothing to approve: no such frame of run ", flags_.run,
                     " has been accepted; review it", report_.url().empty() ? "" : " at ",
                     report_.url());
    }
    if (!may_prune.ok()) Note(At("nothing was pruned", may_prune));

    if (std::ranges::any_of(changes_, [](const Change& each) { return IsObsolete(*each.frame); }))
      FindFilesInUse();
    InParallel(changes_.size(), [&](size_t i) { changes_[i].made = Make(changes_[i]); });
    for (const Change& change : changes_) {
      if (!change.made.ok()) Note(change.made.status());
      if (!change.made.value_or(false)) continue;
      (IsObsolete(*change.frame) ? result_.add_removed() : result_.add_written())
          ->assign(change.golden);
    }
    Tell();
    return exit_;
  }

 private:
  static bool IsObsolete(const pb::FrameReport& frame) {
    return frame.comparison().verdict() == pb::OBSOLETE;
  }

  void Note(const absl::Status& problem) {
    result_.add_problems(Printable(problem.message()));
    exit_ = std::max(exit_, absl::IsAborted(problem) ? Exit::kDiffers : Exit::kError);
  }

  absl::Status MayPrune() {
    if (!report_.complete() || !flags_.filters.empty())
      return Invalid("the run was filtered or sharded");
    const pb::Totals& totals = report_.totals();
    if (HasErrors(totals) || totals.claims_failed() > 0) {
      return Invalid("the run had errors, unreadable files or failed claims");
    }
    if (totals.passed() + totals.changed() + totals.new_() + totals.claims_passed() == 0)
      return Invalid("the run was empty");
    for (const pb::CaseReport& test : report_.cases()) {
      ASSIGN_OR_RETURN(const std::string sha256, LocalSuiteHash(test.suite()));
      if (sha256 != test.suite_sha256())
        return Invalid(test.suite(), " has changed since that run");
    }
    return absl::OkStatus();
  }

  // The report may be stale, and knows nothing of a suite that shares its goldens through a link.
  void FindFilesInUse() {
    for (const auto& [suite, hash] : suite_hashes_) in_use_.Add(suite);
    for (const std::string& suite : SuitesBelow(TopOfCheckout())) in_use_.Add(suite);
  }

  // A report may come from elsewhere, so goldens go only beside a suite that is really here.
  absl::StatusOr<std::string> LocalSuiteHash(const std::string& path) {
    if (path.empty())
      return Invalid("this is the output of `diff`, which has no suite to approve for");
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
    const bool whole = Selects(flags_.filters, test.name());
    if (MayHoldSelected(flags_.filters, test.name())) {
      for (const std::string& warning : test.warnings()) {
        // A stored run may give a case in two parts.
        const std::string line = absl::StrCat(TitleOf(test), ": ", warning);
        if (warned_.insert(line).second) result_.add_warnings(line);
      }
    }
    if (!test.error().empty()) {
      if (test.name().empty() || MayHoldSelected(flags_.filters, test.name()))
        Note(Invalid(test.error()));
      return absl::OkStatus();
    }
    selected_any_ |= whole;
    for (const pb::FrameReport& frame : test.frames()) {
      if (!whole && !Selects(flags_.filters, FullName(test, frame))) continue;
      selected_any_ = true;
      const pb::Verdict verdict = frame.comparison().verdict();
      if (verdict == pb::UNREADABLE) Note(Invalid(frame.comparison().error()));
      if (!IsReviewable(frame)) continue;
      const bool unaccepted = flags_.run != 0 && frame.review().decision() != pb::Review::ACCEPTED;
      if (unaccepted || (verdict == pb::OBSOLETE && !prune)) {
        ++(unaccepted ? unaccepted_ : obsolete_left_);
        continue;
      }
      RETURN_IF_ERROR(LocalSuiteHash(test.suite()).status());
      changes_.push_back({&test, &frame,
                          IsObsolete(frame) ? fs::path(frame.golden()).lexically_normal()
                                            : GoldenPath(test.suite(), test.name(), frame.name())});
    }
    return absl::OkStatus();
  }

  absl::StatusOr<bool> Make(const Change& change) const {
    const pb::Comparison& comparison = change.frame->comparison();
    const fs::path top = GoldenFolder(change.test->suite());
    if (IsObsolete(*change.frame)) {
      if (!IsWithin(fs::path(change.golden).parent_path(), top))
        return Invalid(change.golden, ": this is not one of the suite's goldens");
      if (const std::string user = in_use_.UserOf(change.golden); !user.empty())
        return absl::AbortedError(absl::StrCat(change.golden, ": ", user, " uses it, so it stays"));
      return RemoveGolden(change.golden, top, comparison.before_digest(), flags_.dry_run);
    }
    const std::string& name = change.frame->actual_image();
    ASSIGN_OR_RETURN(const Bytes file, read_image_(name));
    Image image;
    RETURN_IF_ERROR(At(name, ReadPng(*file, Fidelity::kExact, image)));
    if (Digest(image) != comparison.after_digest())
      return Invalid(name, ": this is not the frame that the run drew");
    return StoreGolden(change.golden, image, comparison.before_digest(), flags_.dry_run);
  }

  void Tell() const {
    constexpr int kMostListed = 20;
    if (flags_.json) return PrintRaw(ToJson(result_));
    const auto list = [&](absl::string_view verb, const auto& paths) {
      for (int i = 0; i < paths.size() && (flags_.dry_run || i < kMostListed); ++i)
        Print(verb, paths[i]);
    };
    list(flags_.dry_run ? "would write " : "wrote ", result_.written());
    list(flags_.dry_run ? "would remove " : "removed ", result_.removed());
    for (const std::string& warning : result_.warnings()) PrintProblem("warning: " + warning);
    std::ranges::for_each(result_.problems(), PrintProblem);
    Print(Counted(result_.written_size(), "golden"), flags_.dry_run ? " to write" : " written",
          flags_.prune ? absl::StrCat(", ", Grouped(result_.removed_size()),
                                      flags_.dry_run ? " to remove" : " removed")
                       : "",
          obsolete_left_ > 0
              ? absl::StrCat("; ", Grouped(obsolete_left_), " obsolete, which --prune removes")
              : "",
          unaccepted_ > 0 ? absl::StrCat("; ", Grouped(unaccepted_), " not accepted") : "");
  }

  const ApproveFlags& flags_;
  const pb::Report& report_;
  FileReader read_image_;
  std::map<std::string, std::string> suite_hashes_;
  std::vector<Change> changes_;
  FilesInUse in_use_;
  std::set<std::string> warned_;
  bool selected_any_ = false;
  int64_t obsolete_left_ = 0;
  int64_t unaccepted_ = 0;
  pb::Approval result_;
  Exit exit_ = Exit::kHolds;
};

Outcome ApproveStoredRun(const ApproveFlags& flags) {
  ASSIGN_OR_RETURN(const RemoteHistory history, RemoteHistory::Open(flags.server));
  ASSIGN_OR_RETURN(const pb::Report report, history.GetReport(flags.run));
  const auto fetch = [&](const std::string& digest) -> absl::StatusOr<Bytes> {
    pb::GetFrameRequest request;
    request.set_digest(digest);
    ASSIGN_OR_RETURN(pb::GetFrameResponse frame, history.GetFrame(request));
    return std::make_shared<const std::string>(std::move(*frame.mutable_data()));
  };
  return Approval(flags, report, fetch).Run();
}

}  // namespace

Outcome RunApprove(const ApproveFlags& flags) {
  if (flags.run != 0) return ApproveStoredRun(flags);
  if (!flags.from.empty()) {
    ASSIGN_OR_RETURN(const pb::Report report, ReportFolder::ReadReport(flags.from));
    if (!flags.expect.empty() && flags.expect != ChangesHash(report)) {
      return Invalid(
          flags.from,
          " now holds other changes than those that were reviewed; open its report.html again");
    }
    return Approval(flags, report, std::bind_front(ReportFolder::ReadImage, flags.from)).Run();
  }
  // Cases without goldens matter only to pruning, which needs a run that didn't fail.
  RunOptions options{.sweeps = flags.prune};
  if (!flags.filters.empty())
    options.wanted = [&](const std::string& name) { return MayHoldSelected(flags.filters, name); };
  ASSIGN_OR_RETURN(const ReportFolder out, ReportFolder::Temporary());
  ASSIGN_OR_RETURN(const FoundSuites suites, FindSuites(flags.suites));
  ASSIGN_OR_RETURN(pb::Report report, RunSuites(suites, flags, options, out));
  Conclude(report);
  return Approval(flags, report, std::bind_front(ReportFolder::ReadImage, out.pictures())).Run();
}

}  // namespace frameproof
