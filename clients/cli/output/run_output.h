#pragma once

#include <optional>
#include <string>

#include "clients/cli/flags/common_flags.h"
#include "clients/suites/publish.h"
#include "clients/suites/reports/report_folder.h"

namespace frameproof {

// Where a report goes: the terminal, a folder, and a daemon's history, as the flags say.
class RunOutput {
 public:
  static absl::StatusOr<RunOutput> Open(const CommonFlags& common, const PublishFlags& publish,
                                        const std::string& out);

  const ReportFolder& folder() const { return folder_; }
  // `selection` is as for PrintReport.
  // Concludes, publishes, writes and prints the report. If publishing fails, the rest is still
  // done, and then that is the error.
  Outcome Deliver(pb::Report& report, const std::string& selection = "") const;

 private:
  RunOutput(CommonFlags common, PublishFlags publish)
      : common_(std::move(common)), publish_(std::move(publish)) {}

  ServerOptions HistoryServer() const;

  CommonFlags common_;
  PublishFlags publish_;
  ReportFolder folder_;
  std::optional<RemoteHistory> history_;
};

}  // namespace frameproof
