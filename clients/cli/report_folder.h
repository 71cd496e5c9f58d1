#pragma once

#include <string>

#include "clients/cli/files.h"
#include "clients/cli/report.h"

namespace frameproof {

// A run's output folder: report.json, report.html, junit.xml, summary.md, and pictures of what
// failed.
class ReportFolder {
 public:
  // Keeps nothing.
  ReportFolder() = default;

  // Clears an earlier run's output. Refuses to clear anything else, or one of `inputs`. An empty
  // path gives a folder that keeps nothing.
  static absl::StatusOr<ReportFolder> Create(const std::string& path,
                                             const std::vector<std::string>& inputs = {});

  // Keeps pictures until the last copy of it is gone, and writes no report.
  static absl::StatusOr<ReportFolder> Temporary();

  static absl::StatusOr<pb::Report> ReadReport(const fs::path& folder);
  // Both refuse a path that leads out of the folder's pictures.
  static absl::StatusOr<std::string> PathOf(const fs::path& folder, const std::string& image);
  static absl::StatusOr<Bytes> ReadImage(const fs::path& folder, const std::string& image);

  bool keeps() const { return !path_.empty(); }
  bool is_temporary() const { return remover_ != nullptr; }
  const fs::path& path() const { return path_; }

  // Each moves pictures into the folder and notes where they went. They may run concurrently.
  // `actual` is the frame's file, if there is one; the golden is read from disk.
  absl::Status KeepImages(const pb::CaseReport& test, absl::string_view actual,
                          const std::string& golden, pb::FrameReport& frame) const;
  absl::Status KeepImages(const pb::CaseReport& test, int claim_index,
                          pb::ClaimReport& claim) const;

  // Requires a concluded report.
  absl::Status Write(const pb::Report& report) const;

 private:
  absl::Status Keep(const fs::path& image, absl::string_view bytes, std::string* where) const;

  fs::path path_;
  // Set only for a temporary one.
  std::shared_ptr<void> remover_;
};

}  // namespace frameproof
