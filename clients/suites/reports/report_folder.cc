#include "clients/suites/reports/report_folder.h"

#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/reports/earlier_report.h"
#include "clients/suites/reports/formats.h"
#include "renderer/base/sha256.h"
#include "renderer/base/words.h"
#include "renderer/formats/frame_file.h"
#include "renderer/formats/png/png_chunks.h"
#include "renderer/formats/png/png_writer.h"
#include "server/checks/compare/difference.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

constexpr int64_t kMaxReportBytes = int64_t{1} << 30;
constexpr char kImages[] = "images";
constexpr char kMarks[] = "images/.frameproof";

fs::path EscapePath(const fs::path& path) {
  fs::path escaped;
  for (const fs::path& part : path) escaped /= EscapeName(part.native());
  return escaped;
}

fs::path FolderOf(const pb::CaseReport& test) {
  if (test.suite().empty()) return kImages;
  return kImages / EscapePath(test.suite()) / EscapeName(test.name());
}

bool IsOutputName(const std::string& name) {
  return std::ranges::count(ReportFormats(), name, &ReportFormat::file) > 0 ||
         (name.starts_with("images/") && (name.ends_with('/') || name.ends_with(".png")));
}

// It avoids ReadFile, which would protect the file from being replaced.
std::optional<EarlierReport> EarlierRun(const fs::path& folder) {
  std::error_code absent;
  const fs::path path = folder / JsonFormat().file;
  if (fs::file_size(path, absent) > kMaxReportBytes) return std::nullopt;
  const auto text = std::make_shared<const std::string>(LocalDisk().Read(path).value_or(""));
  pb::Report report;
  if (!MessageFile::Parse(path, text, report).ok() || report.version() != kReportVersion ||
      !report.has_totals()) {
    return std::nullopt;
  }
  return EarlierReport(std::move(report));
}

// Refuses an `images` folder that holds a user's files and none of ours.
absl::Status CheckImagesFolder(const fs::path& folder,
                               const std::optional<EarlierReport>& earlier) {
  if (Exists(folder / kMarks)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::vector<std::string> files, ListFiles(folder / kImages));
  const auto named = [&](const std::string& file) {
    return earlier && earlier->Names(fs::path(kImages) / file);
  };
  const bool ours = files.empty() || std::ranges::any_of(files, named) ||
                    (earlier && Exists(folder / HtmlFormat().file));
  return ours ? absl::OkStatus() : NotOurs(folder / kImages);
}

// Other frames become PNGs, so that anything can show them.
absl::StatusOr<std::string> AsPng(absl::string_view name, absl::string_view file) {
  if (file.empty() || absl::StartsWith(file, kPngSignature)) return std::string(file);
  Image image;
  RETURN_IF_ERROR(ReadFrame(name, file, Fidelity::kExact, image));
  return WritePng(image, Effort::kFastest);
}

}  // namespace

absl::StatusOr<ReportFolder> ReportFolder::Create(const std::string& path) {
  ReportFolder folder;
  folder.path_ = path;
  if (path.empty()) return folder;
  OutputSet::Options options{
      .may_have = IsOutputName, .list = kMarks, .always_list = true, .keystone = JsonFormat().file};
  std::error_code absent;
  const bool has_marks = fs::file_size(folder.path_ / kMarks, absent) > 0 && !absent;
  std::optional<EarlierReport> earlier = has_marks ? std::nullopt : EarlierRun(path);
  RETURN_IF_ERROR(CheckImagesFolder(path, earlier));
  if (earlier) options.recognizes = std::bind_front(&EarlierReport::Wrote, *std::move(earlier));
  ASSIGN_OR_RETURN(folder.files_,
                   OutputSet::Open(LocalDisk(), FilesRead(), path, std::move(options)));
  for (const ReportFormat& format : ReportFormats())
    RETURN_IF_ERROR(folder.files_->CheckReplaceable(format.file));
  return folder;
}

absl::StatusOr<ReportFolder> ReportFolder::Temporary() {
  std::error_code error;
  std::string path = fs::temp_directory_path(error) / "frameproof-XXXXXX";
  if (error || mkdtemp(path.data()) == nullptr)
    return Invalid("can't make a temporary folder; check TMPDIR");
  ASSIGN_OR_RETURN(ReportFolder folder, Create(path));
  folder.temporary_ = true;
  folder.files_ = {folder.files_.get(),
                   [path, files = folder.files_](OutputSet* /*unused*/) mutable {
                     files.reset();
                     LocalDisk().Remove(path).IgnoreError();
                   }};
  return folder;
}

absl::StatusOr<pb::Report> ReportFolder::ReadReport(const fs::path& folder) {
  pb::Report report;
  const std::string path = folder / JsonFormat().file;
  RETURN_IF_ERROR(ReadMessage(path, report, kMaxReportBytes).status());
  if (report.version() == kReportVersion) return report;
  return Invalid(path, ": its version is ", report.version(), ", and this program reads version ",
                 kReportVersion);
}

absl::StatusOr<std::string> ReportFolder::PathOf(const fs::path& folder, const std::string& image) {
  const fs::path normal = fs::path(image).lexically_normal();
  if (normal.empty() || *normal.begin() != kImages) {
    return Invalid((folder / JsonFormat().file).native(), ": ", Quoted(image),
                   " is not one of the folder's pictures");
  }
  return folder / normal;
}

absl::StatusOr<Bytes> ReportFolder::ReadImage(const fs::path& folder, const std::string& image) {
  ASSIGN_OR_RETURN(const std::string path, PathOf(folder, image));
  return ReadFile(path);
}

bool ReportFolder::IsPictureOfReport(const fs::path& path) {
  const auto ends = [&](const char* end) { return path.native().ends_with(end); };
  if (std::ranges::none_of(
          std::array{".actual.png", ".golden.png", ".diff.png", ".frame.png", ".earlier.png"},
          ends))
    return false;
  for (fs::path above = PlaceOf(path); above.has_relative_path(); above = above.parent_path()) {
    const fs::path folder = above.parent_path();
    if (above.filename() == kImages &&
        (Exists(folder / kMarks) || Exists(folder / JsonFormat().file)))
      return true;
  }
  return false;
}

// A folder for each case would take far longer to make and remove than the pictures do.
std::string ReportFolder::StagedName(const fs::path& image) const {
  const std::string name = image.lexically_normal();
  return temporary_ ? absl::StrCat(kImages, "/", Sha256(name), ".png") : name;
}

absl::StatusOr<std::string> ReportFolder::StagedPath(const std::string& image) const {
  return PathOf(pictures(), StagedName(image));
}

absl::Status ReportFolder::Keep(const fs::path& image, absl::string_view bytes,
                                std::string* where) const {
  if (!keeps() || bytes.empty()) return absl::OkStatus();
  *where = image;
  return files_->Add(StagedName(image), bytes);
}

absl::Status ReportFolder::CopyImage(const fs::path& from, const std::string& image) const {
  ASSIGN_OR_RETURN(const Bytes file, ReadImage(from, image));
  return files_->Add(StagedName(image), *file);
}

absl::Status ReportFolder::KeepImages(const pb::CaseReport& test, absl::string_view actual_name,
                                      absl::string_view actual, const std::string& golden,
                                      pb::FrameReport& frame) const {
  const pb::Comparison& comparison = frame.comparison();
  if (!keeps() || IsExactMatch(comparison)) return absl::OkStatus();
  const std::string stem =
      FolderOf(test) /
      (test.suite().empty() ? EscapePath(frame.name()) : fs::path(EscapeName(frame.name())));
  RETURN_IF_ERROR(Keep(stem + ".actual.png", AsPng(actual_name, actual).value_or(""),
                       frame.mutable_actual_image()));
  if (comparison.has_difference() || comparison.verdict() == pb::OBSOLETE) {
    const absl::StatusOr<Bytes> file = ReadFile(golden);
    RETURN_IF_ERROR(Keep(stem + ".golden.png", file.ok() ? AsPng(golden, **file).value_or("") : "",
                         frame.mutable_golden_image()));
  }
  return KeepDiff(stem, frame);
}

absl::Status ReportFolder::KeepBaseImages(const pb::CaseReport& test, const std::string& file,
                                          absl::string_view before, absl::string_view after,
                                          pb::FrameReport& change) const {
  const std::string stem =
      FolderOf(test) / "base" / EscapePath(std::string(absl::StripSuffix(file, ".png")));
  RETURN_IF_ERROR(Keep(stem + ".golden.png", before, change.mutable_golden_image()));
  RETURN_IF_ERROR(Keep(stem + ".actual.png", after, change.mutable_actual_image()));
  return KeepDiff(stem, change);
}

absl::Status ReportFolder::KeepDiff(const std::string& stem, pb::FrameReport& frame) const {
  pb::Comparison& comparison = *frame.mutable_comparison();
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
  const FinishedRun run{report, path_, pictures()};
  for (const ReportFormat& format : ReportFormats())
    RETURN_IF_ERROR(files_->Add(format.file, format.write(run)));
  return files_->Commit();
}

}  // namespace frameproof
