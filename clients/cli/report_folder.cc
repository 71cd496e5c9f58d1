#include "clients/cli/report_folder.h"

#include <set>

#include "absl/strings/match.h"
#include "clients/cli/golden_paths.h"
#include "renderer/formats/frame_file.h"
#include "renderer/formats/png_chunks.h"
#include "renderer/formats/png_writer.h"
#include "server/checks/difference.h"
#include "server/checks/words.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

constexpr int64_t kMaxReportBytes = int64_t{1} << 30;
constexpr char kImages[] = "images";
constexpr char kReport[] = "report.json";
constexpr char kPage[] = "report.html";
constexpr char kJunit[] = "junit.xml";
constexpr char kSummary[] = "summary.md";
// Marks a folder of pictures as ours to clear.
constexpr char kMarker[] = ".frameproof";

fs::path EscapePath(const fs::path& path) {
  fs::path escaped;
  for (const fs::path& part : path) escaped /= EscapeName(part.native());
  return escaped;
}

fs::path FolderOf(const pb::CaseReport& test) {
  if (test.suite().empty()) return kImages;
  return kImages / EscapePath(test.suite()) / EscapeName(test.name());
}

// An archive of an earlier run may have dropped the hidden marker. Its report names every picture.
bool IsUnmarkedOutput(const fs::path& folder) {
  absl::StatusOr<pb::Report> report = ReportFolder::ReadReport(folder);
  if (!report.ok()) return false;
  std::set<fs::path> named;
  for (pb::CaseReport& test : *report->mutable_cases())
    ForEachImage(test, [&](const std::string& image) { named.insert(folder / image); });
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder / kImages, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!IsFolder(entry->path()) && !named.contains(entry->path())) return false;
  }
  return !error || !Exists(folder / kImages);
}

// Raw frames become PNGs, so that anything can show them.
absl::StatusOr<std::string> AsPng(absl::string_view file) {
  if (file.empty() || absl::StartsWith(file, kPngSignature)) return std::string(file);
  Image image;
  RETURN_IF_ERROR(ReadFrame("", file, Fidelity::kExact, image));
  return WritePng(image, Effort::kFastest);
}

}  // namespace

absl::StatusOr<ReportFolder> ReportFolder::Create(const std::string& path,
                                                  const std::vector<std::string>& inputs) {
  ReportFolder folder;
  folder.path_ = path;
  if (path.empty()) return folder;
  const fs::path images = folder.path_ / kImages;
  for (const std::string& input : inputs) {
    if (IsWithin(input, images))
      return Invalid(input, ": this is in --out, which is cleared first");
  }
  const bool ours = Exists(images / kMarker) || IsUnmarkedOutput(path);
  for (const char* name : {kReport, kPage, kJunit, kSummary, kImages}) {
    if (ours || !Exists(folder.path_ / name)) continue;
    return Invalid(
        (folder.path_ / name).native(),
        ": this is not from an earlier run, so it is left alone; give --out another folder");
  }
  for (const char* name : {kReport, kPage, kJunit, kSummary, kImages}) {
    std::error_code error;
    fs::remove_all(folder.path_ / name, error);
    if (error) return Invalid((folder.path_ / name).native(), ": ", error.message());
  }
  RETURN_IF_ERROR(WriteFile(images / kMarker, ""));
  return folder;
}

absl::StatusOr<ReportFolder> ReportFolder::Temporary() {
  std::error_code error;
  std::string path = fs::temp_directory_path(error) / "frameproof-XXXXXX";
  if (error || mkdtemp(path.data()) == nullptr)
    return Invalid("can't make a temporary folder; check TMPDIR");
  ReportFolder folder;
  folder.path_ = path;
  folder.remover_ = {&folder,
                     [path, error](void* /*unused*/) mutable { fs::remove_all(path, error); }};
  return folder;
}

absl::StatusOr<pb::Report> ReportFolder::ReadReport(const fs::path& folder) {
  pb::Report report;
  const std::string path = folder / kReport;
  RETURN_IF_ERROR(ReadMessage(path, report, kMaxReportBytes).status());
  if (report.version() == kReportVersion) return report;
  return Invalid(path, ": its version is ", report.version(), ", and this program reads version ",
                 kReportVersion);
}

absl::StatusOr<std::string> ReportFolder::PathOf(const fs::path& folder, const std::string& image) {
  const fs::path normal = fs::path(image).lexically_normal();
  if (normal.empty() || *normal.begin() != kImages) {
    return Invalid((folder / kReport).native(), ": ", Quoted(image),
                   " is not one of the folder's pictures");
  }
  return folder / normal;
}

absl::StatusOr<Bytes> ReportFolder::ReadImage(const fs::path& folder, const std::string& image) {
  ASSIGN_OR_RETURN(const std::string path, PathOf(folder, image));
  return ReadFile(path);
}

absl::Status ReportFolder::Keep(const fs::path& image, absl::string_view bytes,
                                std::string* where) const {
  if (!keeps() || bytes.empty()) return absl::OkStatus();
  *where = image;
  return WriteFile(path_ / image, bytes);
}

absl::Status ReportFolder::KeepImages(const pb::CaseReport& test, absl::string_view actual,
                                      const std::string& golden, pb::FrameReport& frame) const {
  pb::Comparison& comparison = *frame.mutable_comparison();
  if (!keeps() || IsExactMatch(comparison)) return absl::OkStatus();
  const std::string stem =
      FolderOf(test) /
      (test.suite().empty() ? EscapePath(frame.name()) : fs::path(EscapeName(frame.name())));
  RETURN_IF_ERROR(
      Keep(stem + ".actual.png", AsPng(actual).value_or(""), frame.mutable_actual_image()));
  if (comparison.has_difference() || comparison.verdict() == pb::OBSOLETE) {
    const absl::StatusOr<Bytes> file = ReadFile(golden);
    RETURN_IF_ERROR(Keep(stem + ".golden.png", file.ok() ? AsPng(**file).value_or("") : "",
                         frame.mutable_golden_image()));
  }
  if (!comparison.has_difference()) return absl::OkStatus();
  RETURN_IF_ERROR(
      Keep(stem + ".diff.png", comparison.difference().image(), frame.mutable_diff_image()));
  comparison.mutable_difference()->clear_image();
  return absl::OkStatus();
}

absl::Status ReportFolder::KeepImages(const pb::CaseReport& test, int claim_index,
                                      pb::ClaimReport& claim) const {
  if (!claim.result().has_counterexample()) return absl::OkStatus();
  pb::Counterexample& example = *claim.mutable_result()->mutable_counterexample();
  if (!claim.result().passed()) {
    const std::string stem = FolderOf(test) / "claims" /
                             absl::StrCat(claim_index + 1, "-", EscapeName(claim.result().name()));
    RETURN_IF_ERROR(Keep(stem + ".frame.png", example.frame(), claim.mutable_frame_image()));
    RETURN_IF_ERROR(
        Keep(stem + ".earlier.png", example.earlier_frame(), claim.mutable_earlier_image()));
    RETURN_IF_ERROR(Keep(stem + ".diff.png", example.image(), claim.mutable_diff_image()));
  }
  example.clear_frame();
  example.clear_earlier_frame();
  example.clear_image();
  return absl::OkStatus();
}

absl::Status ReportFolder::Write(const pb::Report& report) const {
  if (!keeps() || is_temporary()) return absl::OkStatus();
  RETURN_IF_ERROR(WriteFile(path_ / kPage, ToHtml(path_, report)));
  RETURN_IF_ERROR(WriteFile(path_ / kJunit, ToJunit(report)));
  RETURN_IF_ERROR(WriteFile(path_ / kSummary, ToMarkdown(report)));
  // Last, so that a folder with a report is whole.
  return WriteFile(path_ / kReport, ToJson(report));
}

}  // namespace frameproof
