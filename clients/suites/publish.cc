#include "clients/suites/publish.h"

#include "clients/suites/git.h"
#include "clients/suites/reports/pictures.h"

namespace frameproof {

absl::Status Publish(const RemoteHistory& history, const Revision& revision,
                     const fs::path& pictures, pb::Report& report) {
  pb::NewRun run;
  run.set_branch(revision.branch.empty() ? CurrentBranch() : revision.branch);
  run.set_commit(revision.commit.empty() ? CurrentCommit() : revision.commit);
  *run.mutable_report() = report;
  run.mutable_report()->clear_inputs();
  const Uploads files = NameImagesByDigest(pictures, Passes::kAll, *run.mutable_report());
  ASSIGN_OR_RETURN(const pb::Run stored, history.Publish(std::move(run), files));
  report.set_run(stored.id());
  report.set_url(stored.url());
  return absl::OkStatus();
}

}  // namespace frameproof
