#pragma once

#include <memory>
#include <string>

#include "clients/cli/connection.h"
#include "clients/cli/files.h"
#include "frameproof/v1/history.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// The runs that a daemon keeps. Any thread may call it.
class RemoteHistory {
 public:
  static absl::StatusOr<RemoteHistory> Open(const ServerFlags& server);

  // `folder` has the report's pictures. Gives the report its run and its link.
  absl::Status Publish(const PublishFlags& flags, const fs::path& folder, pb::Report& report) const;
  absl::StatusOr<pb::ListRunsResponse> ListRuns(const pb::ListRunsRequest& request) const;
  // All of its pages, joined.
  absl::StatusOr<pb::Report> GetReport(int32_t run) const;
  // All of its pieces, joined.
  absl::StatusOr<pb::GetFrameResponse> GetFrame(pb::GetFrameRequest request) const;

 private:
  explicit RemoteHistory(std::unique_ptr<Connection> connection)
      : connection_(std::move(connection)) {}

  std::unique_ptr<Connection> connection_;
};

}  // namespace frameproof
