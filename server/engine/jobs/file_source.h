#pragma once

#include <functional>
#include <span>

#include "absl/status/statusor.h"
#include "frameproof/v1/requests.pb.h"
#include "renderer/base/file_reader.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Gives a file's bytes, or an error that names it. Any thread may call it, and it never waits for
// a client.
using OpenFiles = std::function<absl::StatusOr<Bytes>(const pb::File& file)>;

// Gets a request's files ready to be read. The engine calls it on the request's own thread, for a
// few files at a time.
using FileSource = std::function<absl::StatusOr<OpenFiles>(std::span<const pb::File* const> files)>;

inline bool IsGiven(const pb::File& file) {
  return !file.name().empty() || !file.sha256().empty() || !file.data().empty();
}

}  // namespace frameproof
