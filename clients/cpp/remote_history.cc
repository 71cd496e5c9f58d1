#include "clients/cpp/remote_history.h"

#include <random>

#include "renderer/base/limits.h"

namespace frameproof {
namespace {

std::string RandomId() {
  std::random_device random;
  return absl::StrCat(random(), "-", random(), "-", random(), "-", random());
}

}  // namespace

absl::StatusOr<RemoteHistory> RemoteHistory::Open(const ServerOptions& server) {
  ASSIGN_OR_RETURN(std::unique_ptr<Connection> connection, Connection::Open(server));
  return RemoteHistory(std::move(connection));
}

absl::StatusOr<pb::Run> RemoteHistory::Publish(pb::NewRun run, const Uploads& files) const {
  run.set_request_id(RandomId());
  pb::Run stored;
  const std::string bytes = run.SerializeAsString();

  using Progress = Connection::Progress;
  const auto talk = [&](Connection::Stream& stream) -> absl::StatusOr<Progress> {
    Upload<pb::PublishRunRequest>(bytes, stream);
    Progress progress = Progress::kNone;
    for (pb::PublishRunResponse response; stream.Read(response);) {
      RETURN_IF_ERROR(files.Send<pb::PublishRunRequest>(response.missing(), stream));
      if (!response.has_run()) continue;
      stored = response.run();
      progress = Progress::kAll;
    }
    return progress;
  };
  RETURN_IF_ERROR(connection_->Converse(MethodPath(kHistoryService, "PublishRun"), talk));
  return stored;
}

absl::StatusOr<pb::ListRunsResponse> RemoteHistory::ListRuns(
    const pb::ListRunsRequest& request) const {
  pb::ListRunsResponse response;
  RETURN_IF_ERROR(connection_->Call(MethodPath(kHistoryService, "ListRuns"), request, response));
  return response;
}

absl::StatusOr<pb::GetRunResponse> RemoteHistory::GetRun(int32_t run) const {
  pb::GetRunRequest request;
  request.set_run(run);
  pb::GetRunResponse whole;
  do {
    pb::GetRunResponse page;
    RETURN_IF_ERROR(connection_->Call(MethodPath(kHistoryService, "GetRun"), request, page));
    // A case that two pages share stays in two parts, which is no harm to approving.
    whole.mutable_report()->MergeFrom(page.report());
    whole.mutable_report()->set_url(page.run().url());
    *whole.mutable_run() = page.run();
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return whole;
}

absl::StatusOr<pb::GetFrameResponse> RemoteHistory::GetFrame(pb::GetFrameRequest request) const {
  pb::GetFrameResponse whole;
  do {
    pb::GetFrameResponse piece;
    RETURN_IF_ERROR(connection_->Call(MethodPath(kHistoryService, "GetFrame"), request, piece));
    if (piece.data().empty()) return absl::DataLossError("the daemon's reply is damaged");
    RETURN_IF_ERROR(CheckRange("the picture, in bytes", piece.size(), 1, 5 * limits::kImagePixels));
    whole.set_digest(piece.digest());
    whole.set_size(piece.size());
    whole.mutable_data()->append(piece.data());
    request.set_offset(std::ssize(whole.data()));
  } while (request.offset() < whole.size());
  return whole;
}

}  // namespace frameproof
