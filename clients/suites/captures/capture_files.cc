#include "clients/suites/captures/capture_files.h"

#include "absl/strings/ascii.h"
#include "clients/cpp/job_paths.h"
#include "clients/files/picture_files.h"
#include "clients/suites/captures/glob.h"
#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/reports/report_folder.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

struct Screenshots {
  fs::path folder;
  std::map<std::string, PictureKind> pictures;
};

// A path that exists is never a glob.
bool IsManifest(const std::string& suite, const std::string& capture) {
  const std::string path = Beside(suite, capture);
  if (capture.empty()) return true;
  if (!Exists(path)) return !Glob(capture).has_wildcards();
  return !IsFolder(path) && !HasFrameExtension(path);
}

absl::StatusOr<Screenshots> FindScreenshots(const std::string& suite, const std::string& capture) {
  const fs::path path = Beside(suite, capture);
  const Glob glob = Exists(path) ? Glob() : Glob(capture);
  const fs::path root = Exists(path) ? path : fs::path(Beside(suite, glob.root()));
  if (IsWithin(root, GoldenFolder(suite)))
    return Invalid(path.native(), " is among the suite's goldens, which would always match");
  if (Exists(path) && !IsFolder(path))
    return Screenshots{path.parent_path(), {{path.filename(), PictureKind::kFrame}}};
  const auto left_out = [&](const fs::path& below, bool is_folder) {
    const fs::path whole = root / below;
    if (!is_folder) return !glob.Matches(below) || ReportFolder::IsPictureOfReport(whole);
    return !glob.MayMatchBelow(below) || IsWithin(whole, GoldenFolder(suite)) || HasSuite(whole);
  };
  ASSIGN_OR_RETURN(auto pictures, ListPictures(root, left_out));
  return Screenshots{root, std::move(pictures)};
}

// Sorts "2" before "10", and keeps a folder's files together.
std::string NaturalKey(absl::string_view name) {
  std::string key;
  for (size_t i = 0; i < name.size();) {
    if (!absl::ascii_isdigit(name[i])) {
      key += name[i] == '/' ? '\0' : name[i];
      ++i;
      continue;
    }
    const size_t end = std::min(name.find_first_not_of("0123456789", i), name.size());
    const size_t start = std::min(name.find_first_not_of('0', i), end);
    key += {'0', static_cast<char>(end - start)};
    absl::StrAppend(&key, name.substr(start, end - start));
    i = end;
  }
  return key;
}

absl::Status ListScreenshots(const std::string& suite, const std::string& capture,
                             pb::Capture& out) {
  ASSIGN_OR_RETURN(const Screenshots found, FindScreenshots(suite, capture));
  if (found.pictures.empty())
    return Invalid(Beside(suite, capture), ": no picture is there, so there is nothing to check");
  RETURN_IF_ERROR(CheckRange("pictures", std::ssize(found.pictures), 1, limits::kGoldens));
  std::multimap<std::string, pb::CapturedFrame> frames;
  for (const auto& [file, kind] : found.pictures) {
    const std::string path = (found.folder / file).lexically_normal();
    if (kind == PictureKind::kOther) return CannotCompare(path);
    if (Printable(path) != path)
      return Invalid(path, ": its name has a control character, or isn't UTF-8; rename it");
    pb::CapturedFrame frame;
    frame.set_file(path);
    frame.set_name(HasFrameExtension(file) ? fs::path(file).replace_extension().native() : file);
    frames.emplace(NaturalKey(frame.name()), frame);
  }
  for (auto& [key, frame] : frames) out.add_frames()->Swap(&frame);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::optional<MessageFile>> ReadCapture(const std::string& suite,
                                                       const std::string& capture,
                                                       pb::Capture& out) {
  if (!IsManifest(suite, capture)) {
    RETURN_IF_ERROR(ListScreenshots(suite, capture, out));
    return std::nullopt;
  }
  const std::string path = Beside(suite, capture);
  ASSIGN_OR_RETURN(MessageFile manifest, ReadMessage(path, out));
  ForEachPath(out, [&](std::string& file) { file = Beside(path, file); });
  return manifest;
}

bool IsCaptureAbsent(const std::string& suite, const std::string& capture) {
  if (IsManifest(suite, capture)) return !Exists(Beside(suite, capture));
  const absl::StatusOr<Screenshots> found = FindScreenshots(suite, capture);
  return found.ok() && found->pictures.empty();
}

}  // namespace frameproof
