#pragma once

#include <string>

#include "clients/files/local_files.h"
#include "clients/files/output_set.h"
#include "server/reports/report.h"

namespace frameproof {

// A run's output folder: a file for each of ReportFormats, and pictures of what failed.
class ReportFolder {
 public:
  // Keeps nothing.
  ReportFolder() = default;

  // An earlier run's output stays until Write replaces it. An empty path gives a folder that keeps
  // nothing.
  static absl::StatusOr<ReportFolder> Create(const std::string& path);

  // Keeps pictures until the last copy of it is gone, and writes no report.
  static absl::StatusOr<ReportFolder> Temporary();

  static absl::StatusOr<pb::Report> ReadReport(const fs::path& folder);
  // Both refuse a path that leads out of the folder's pictures.
  static absl::StatusOr<std::string> PathOf(const fs::path& folder, const std::string& image);
  static absl::StatusOr<Bytes> ReadImage(const fs::path& folder, const std::string& image);

  // Whether some run wrote this file into its output folder.
  static bool IsPictureOfReport(const fs::path& path);

  bool keeps() const { return !path_.empty(); }
  bool is_temporary() const { return temporary_; }
  const fs::path& path() const { return path_; }
  // Where a picture is until Write, by the path that the report gives it.
  absl::StatusOr<std::string> StagedPath(const std::string& image) const;

  // Each moves pictures into the folder and notes where they went. They may run concurrently.
  // `actual` is the content of the frame's file, if there is one; the golden is read from disk.
  absl::Status KeepImages(const pb::CaseReport& test, absl::string_view actual_name,
                          absl::string_view actual, const std::string& golden,
                          pb::FrameReport& frame) const;
  absl::Status KeepImages(const pb::CaseReport& test, int claim_index,
                          pb::ClaimReport& claim) const;
  // For a base change. `file` is its path in its case's folder; a side that is absent is empty.
  absl::Status KeepBaseImages(const pb::CaseReport& test, const std::string& file,
                              absl::string_view before, absl::string_view after,
                              pb::FrameReport& change) const;

  // Takes a picture from another run's output.
  absl::Status CopyImage(const fs::path& from, const std::string& image) const;

  // Requires a concluded report.
  absl::Status Write(const pb::Report& report) const;

 private:
  fs::path pictures() const { return keeps() ? files_->staged() : fs::path(); }
  std::string StagedName(const fs::path& image) const;
  absl::Status Keep(const fs::path& image, absl::string_view bytes, std::string* where) const;
  absl::Status KeepDiff(const std::string& stem, pb::FrameReport& frame) const;

  fs::path path_;
  bool temporary_ = false;
  std::shared_ptr<OutputSet> files_;
};

}  // namespace frameproof
