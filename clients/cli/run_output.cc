#include "clients/cli/run_output.h"

#include "clients/cli/terminal.h"

namespace frameproof {

absl::StatusOr<RunOutput> RunOutput::Open(const CommonFlags& common, const PublishFlags& publish,
                                          const std::string& out,
                                          const std::vector<std::string>& inputs) {
  RunOutput output(common, publish);
  if (publish.publish) {
    ServerFlags server = common.server;
    if (!publish.history.empty()) server.address = publish.history;
    if (server.address.empty()) return Invalid("--publish: give --server ADDR, or --history ADDR");
    ASSIGN_OR_RETURN(output.history_, RemoteHistory::Open(server));
  }
  ASSIGN_OR_RETURN(output.folder_, publish.publish && out.empty()
                                       ? ReportFolder::Temporary()
                                       : ReportFolder::Create(out, inputs));
  return output;
}

Outcome RunOutput::Deliver(pb::Report& report, const std::string& selection) const {
  Conclude(report);
  // A shard may have no cases, which is nothing to store.
  const absl::Status published = history_ && !report.cases().empty()
                                     ? history_->Publish(publish_, folder_.path(), report)
                                     : absl::OkStatus();
  if (common_.json) {
    PrintRaw(ToJson(report));
  } else {
    PrintReport(report, folder_.is_temporary() ? "" : folder_.path().native(), selection);
  }
  RETURN_IF_ERROR(folder_.Write(report));
  RETURN_IF_ERROR(At("the run was not published", published));
  return ExitFor(report);
}

}  // namespace frameproof
