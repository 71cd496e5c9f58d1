#include "clients/cli/output/print_approval.h"

#include "clients/cli/output/terminal.h"
#include "renderer/base/words.h"

namespace frameproof {

Exit ExitFor(const ApprovalResult& result) {
  if (result.has_errors) return Exit::kError;
  return result.changes.problems().empty() ? Exit::kHolds : Exit::kDiffers;
}

void PrintApproval(const ApprovalResult& result, const ApprovalOptions& options) {
  constexpr int kMostListed = 20;
  const auto list = [&](absl::string_view verb, const auto& paths) {
    for (int i = 0; i < paths.size() && (options.dry_run || i < kMostListed); ++i)
      Print(verb, paths[i]);
  };
  list(options.dry_run ? "would write " : "wrote ", result.changes.written());
  list(options.dry_run ? "would remove " : "removed ", result.changes.removed());
  for (const std::string& warning : result.changes.warnings()) PrintProblem("warning: " + warning);
  std::ranges::for_each(result.changes.problems(), PrintProblem);
  Print(
      Counted(result.changes.written_size(), "golden"), options.dry_run ? " to write" : " written",
      options.prune || !result.changes.removed().empty()
          ? absl::StrCat(", ", Grouped(result.changes.removed_size()),
                         options.dry_run ? " to remove" : " removed")
          : "",
      result.obsolete_left > 0
          ? absl::StrCat("; ", Grouped(result.obsolete_left),
                         options.prune ? " obsolete left" : " obsolete, which --prune removes")
          : "",
      result.unaccepted > 0 ? absl::StrCat("; ", Grouped(result.unaccepted), " not accepted") : "");
}

}  // namespace frameproof
