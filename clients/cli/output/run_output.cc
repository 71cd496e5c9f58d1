#include "clients/cli/output/run_output.h"

#include "clients/cli/output/print_report.h"
#include "clients/cli/output/terminal.h"

namespace frameproof {

absl::StatusOr<RunOutput> RunOutput::Open(const CommonFlags& common, const PublishFlags& publish,
                                          const std::string& out) {
  RunOutput output(common, publish);
  if (publish.publish) {
    const ServerOptions server = output.HistoryServer();
    if (server.address.empty()) return Invalid("--publish: give --server ADDR, or --history ADDR");
    ASSIGN_OR_RETURN(output.history_, RemoteHistory::Open(server));
  }
  ASSIGN_OR_RETURN(output.folder_, publish.publish && out.empty() ? ReportFolder::Temporary()
                                                                  : ReportFolder::Create(out));
  return output;
}

ServerOptions RunOutput::HistoryServer() const {
  ServerOptions server = common_.server;
  if (!publish_.history.empty()) server.address = publish_.history;
  return server;
}

Outcome RunOutput::Deliver(pb::Report& report, const std::string& selection) const {
  Conclude(report);
  // A shard may have no cases, which is nothing to store.
  const absl::Status published =
      history_ && !report.cases().empty()
          ? Publish(*history_, publish_.revision, publish_.base, folder_, report)
          : absl::OkStatus();
  const absl::Status written = folder_.Write(report);
  if (common_.json) {
    PrintRaw(ToJson(report));
  } else {
    PrintReport(report, folder_.is_temporary() || !written.ok() ? "" : folder_.path().native(),
                selection, HistoryServer());
  }
  RETURN_IF_ERROR(written);
  RETURN_IF_ERROR(At("the run was not published", published));
  return ExitFor(report);
}

}  // namespace frameproof
