// The commands that only ask a daemon: runs, fetch and health.

#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "clients/cli/remote_history.h"
#include "clients/cli/report.h"
#include "clients/cli/terminal.h"
#include "grpc/health/v1/health.pb.h"
#include "renderer/base/sha256.h"
#include "renderer/formats/frame_file.h"
#include "server/checks/compare/digest.h"

namespace frameproof {

Outcome RunRuns(const RunsFlags& flags) {
  pb::ListRunsRequest request;
  request.set_branch(flags.branch);
  request.set_commit(flags.commit);
  request.set_page_size(flags.count);
  if (flags.state == "passed") request.set_state(pb::ListRunsRequest::PASSED);
  if (flags.state == "failed") request.set_state(pb::ListRunsRequest::FAILED);
  if (flags.state == "to-review") request.set_state(pb::ListRunsRequest::TO_REVIEW);
  ASSIGN_OR_RETURN(const RemoteHistory history, RemoteHistory::Open(flags.server));
  ASSIGN_OR_RETURN(const pb::ListRunsResponse listed, history.ListRuns(request));
  if (flags.json) {
    PrintRaw(ToJson(listed));
    return Exit::kHolds;
  }
  if (listed.runs().empty()) PrintProblem("no run matches; `check --publish` stores one");
  for (const pb::Run& run : listed.runs()) {
    const std::string part = run.shard_count() > 1 ? absl::StrCat("; only shard ", run.shard(),
                                                                  " of ", run.shard_count())
                             : run.filtered()      ? "; only some cases"
                                                   : "";
    Print(absl::StrFormat("%5d  %s  %s  %-9.9s %-16s %s", run.id(),
                          absl::FormatTime("%Y-%m-%d %H:%MZ", absl::FromUnixSeconds(run.created()),
                                           absl::UTCTimeZone()),
                          run.passed() ? "PASSED" : "FAILED", run.commit(), run.branch(),
                          SummaryOf(run.totals())),
          part);
  }
  return Exit::kHolds;
}

Outcome RunFetch(const FetchFlags& flags) {
  const bool raw = HasExtension(flags.output, ".bin");
  if (!raw && !HasExtension(flags.output, ".png"))
    return Invalid("-o: end the name in .png, or in .bin for a raw Playdate frame");
  pb::GetFrameRequest request;
  if (flags.run != 0) {
    request.set_run(flags.run);
    request.set_name(flags.frame);
    request.set_suite(flags.suite);
    request.set_golden(flags.golden);
  } else if (IsSha256(flags.frame)) {
    request.set_digest(flags.frame);
  } else {
    return Invalid(flags.frame, ": this is no digest; for CASE/FRAME, give --run ID too");
  }
  ASSIGN_OR_RETURN(const RemoteHistory history, RemoteHistory::Open(flags.server));
  ASSIGN_OR_RETURN(pb::GetFrameResponse frame, history.GetFrame(request));
  Image image;
  RETURN_IF_ERROR(ReadPng(frame.data(), Fidelity::kExact, image));
  if (Digest(image) != (flags.run != 0 ? frame.digest() : flags.frame))
    return absl::DataLossError("the daemon sent another picture than the one asked for");
  ASSIGN_OR_RETURN(const std::string file, raw ? WritePlaydateFrame(image) : frame.data());
  RETURN_IF_ERROR(WriteOutput(flags.output, file));
  frame.clear_data();
  flags.json ? PrintRaw(ToJson(frame)) : Print(frame.digest(), "  ", flags.output);
  return Exit::kHolds;
}

Outcome RunHealth(const CommonFlags& flags) {
  using grpc::health::v1::HealthCheckResponse;
  ASSIGN_OR_RETURN(const std::unique_ptr<Connection> connection, Connection::Open(flags.server));
  HealthCheckResponse health;
  RETURN_IF_ERROR(connection->Call("/grpc.health.v1.Health/Check",
                                   grpc::health::v1::HealthCheckRequest(), health));
  flags.json ? PrintRaw(ToJson(health))
             : Print(HealthCheckResponse::ServingStatus_Name(health.status()));
  return health.status() == HealthCheckResponse::SERVING ? Exit::kHolds : Exit::kDiffers;
}

}  // namespace frameproof
