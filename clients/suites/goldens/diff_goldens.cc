#include "clients/suites/goldens/diff_goldens.h"

#include "absl/strings/match.h"
#include "clients/files/picture_files.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

bool IsInGit(const fs::path& path) { return std::ranges::count(path, ".git") > 0; }

// New and obsolete goldens may be there or not, since part of the run may have been approved.
bool HoldsFilesOf(const pb::Report& report, const fs::path& folder) {
  auto pictures = ListPictures(folder);
  if (!pictures.ok()) return false;
  for (const pb::CaseReport& test : report.cases()) {
    for (const pb::FrameReport& frame : test.frames()) {
      const pb::Verdict verdict = frame.comparison().verdict();
      const bool is_there = pictures->erase(frame.name()) > 0;
      if (!is_there && (verdict == pb::PASSED || verdict == pb::CHANGED)) return false;
    }
  }
  return pictures->empty();
}

}  // namespace

absl::StatusOr<fs::path> GoldenFolderOfDiff(const pb::Report& report,
                                            const std::vector<std::string>& named,
                                            const fs::path& checkout) {
  const std::string& name = report.golden_folder();
  const fs::path folder = (fs::path(name) / "").lexically_normal();
  if (!IsFolder(folder))
    return Invalid(name,
                   ": there is no such folder here; approve in the folder that `diff` ran in");
  for (const std::string& path : named) {
    if (!IsWithin(path, folder) || !IsWithin(folder, path))
      return Invalid(path, ": this run of `diff` is for the goldens in ", name);
  }
  if (named.empty() &&
      (!IsWithin(folder, checkout) || IsInGit(RealPath(folder)) || !HoldsFilesOf(report, folder))) {
    return Invalid("this run of `diff` is for the goldens in ", name,
                   ", which is outside the checkout or holds other pictures than the run lists; "
                   "to approve into that folder, name it after `approve`");
  }
  return folder.has_filename() ? folder : folder.parent_path();
}

absl::Status CheckGoldenOfDiff(const fs::path& folder, const pb::FrameReport& frame) {
  const fs::path name = frame.name();
  const fs::path path = folder / name;
  // Reports spell such a name with \x, and that is another file's name.
  if (Printable(frame.name()) != frame.name() || absl::StrContains(frame.name(), "\\x"))
    return Invalid(path.native(), ": its name has a control character, or isn't UTF-8; rename it");
  if (name.is_absolute() || !name.has_filename() || std::ranges::count(name, "..") > 0 ||
      IsInGit(name) || !IsWithin(path.parent_path(), folder) || !IsWithin(path, folder)) {
    return Invalid(Quoted(frame.name()), " is not a file within ", folder.native());
  }
  if (frame.comparison().verdict() != pb::OBSOLETE && !CanBeGolden(name))
    return Invalid(path.native(), ": goldens are written only as PNG; convert it to one");
  // It might be no picture at all.
  if (frame.comparison().verdict() == pb::OBSOLETE && frame.comparison().before_digest().empty())
    return Invalid(path.native(), ": it couldn't be read, so it stays; delete it yourself");
  return absl::OkStatus();
}

}  // namespace frameproof
