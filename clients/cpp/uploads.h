#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "clients/cpp/connection.h"
#include "renderer/base/file_reader.h"
#include "renderer/scene/proto_geometry.h"
#include "server/engine/tasks/once_map.h"
#include "server/wire/pieces.h"

namespace frameproof {

// Returns false if the stream broke, in which case its status says why.
template <typename Request>
bool Upload(absl::string_view bytes, Connection::Stream& stream) {
  return SendInPieces(bytes, [&](pb::Piece& piece) {
    Request part;
    part.mutable_upload()->Swap(&piece);
    return stream.Write(part);
  });
}

// The files that a scene reads, by their local paths. Finding them means loading the scene, so it
// is done once for each.
using SceneFiles = OnceMap<absl::StatusOr<std::map<std::string, pb::File>>>;

// The local files of one job, by hash. A daemon asks for those that it lacks, and can get no
// others.
class Uploads {
 public:
  // Each lists the files that the job reads, and gives every file of the job its hash, or the
  // reason why it can't be read.
  absl::Status Prepare(pb::Job& job, SceneFiles& scenes);
  absl::Status Prepare(pb::DiffJob& job);

  void Add(const std::string& hash, const std::string& path) { path_of_hash_[hash] = path; }

  absl::StatusOr<Bytes> Read(const std::string& hash) const;

  // Sends the files that a daemon asked for.
  template <typename Request, typename Hashes>
  absl::Status Send(const Hashes& hashes, Connection::Stream& stream) const {
    for (const std::string& hash : hashes) {
      ASSIGN_OR_RETURN(const Bytes bytes, Read(hash));
      if (!Upload<Request>(*bytes, stream)) break;
    }
    return absl::OkStatus();
  }

 private:
  void Identify(const std::vector<pb::File*>& files);

  std::map<std::string, std::string> path_of_hash_;
};

}  // namespace frameproof
