#pragma once

#include <memory>
#include <string>

#include "clients/cpp/connection.h"
#include "clients/cpp/uploads.h"
#include "frameproof/v1/history.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// The runs that a daemon keeps. Any thread may call it.
class RemoteHistory {
 public:
  static absl::StatusOr<RemoteHistory> Open(const ServerOptions& server);

  // Stores a run whose report names its images by digest. `files` has those images.
  absl::StatusOr<pb::Run> Publish(pb::NewRun run, const Uploads& files) const;
  absl::StatusOr<pb::ListRunsResponse> ListRuns(const pb::ListRunsRequest& request) const;
  // All of its pages, joined.
  absl::StatusOr<pb::GetRunResponse> GetRun(int32_t run) const;
  // All of its pieces, joined.
  absl::StatusOr<pb::GetFrameResponse> GetFrame(pb::GetFrameRequest request) const;

 private:
  explicit RemoteHistory(std::unique_ptr<Connection> connection)
      : connection_(std::move(connection)) {}

  std::unique_ptr<Connection> connection_;
};

}  // namespace frameproof
