#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "frameproof/v1/requests.pb.h"
#include "renderer/base/file_reader.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// The local files that one job may send to a daemon, which can't see them and can ask for no other.
class Uploads {
 public:
  // Each gives every file of the job its hash, or the reason why it can't be read.
  absl::Status Prepare(pb::Job& job);
  absl::Status Prepare(pb::DiffJob& job);

  absl::StatusOr<Bytes> Read(const std::string& hash) const;

 private:
  void Identify(pb::File& file);

  std::map<std::string, std::string> path_of_hash_;
};

}  // namespace frameproof
