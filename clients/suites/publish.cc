#include "clients/suites/publish.h"

#include "clients/suites/reports/pictures.h"
#include "clients/suites/run_paths.h"

namespace frameproof {

absl::Status Publish(const RemoteHistory& history, const Revision& given, const std::string& base,
                     const ReportFolder& folder, pb::Report& report) {
  const std::optional<fs::path> top = CheckoutOfRun(report);
  const Revision revision = Complete(given, top, base);
  pb::NewRun run;
  run.set_project(revision.project);
  run.set_branch(revision.branch);
  run.set_commit(revision.commit);
  run.set_base_branch(revision.base_branch);
  run.set_pull_request(revision.pull_request);
  *run.mutable_report() = report;
  run.mutable_report()->clear_inputs();
  const Uploads files = NameImagesByDigest(std::bind_front(&ReportFolder::StagedPath, &folder),
                                           *run.mutable_report());
  if (top) NamePathsFromTop(*top, *run.mutable_report());
  ASSIGN_OR_RETURN(const pb::Run stored, history.Publish(std::move(run), files));
  report.set_run(stored.id());
  report.set_url(stored.url());
  return absl::OkStatus();
}

}  // namespace frameproof
