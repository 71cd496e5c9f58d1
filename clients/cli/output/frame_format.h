#pragma once

#include <string>
#include "absl/status/statusor.h"
#include "frameproof/v1/requests.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// By the extension of a file to write.
absl::StatusOr<pb::Output::Format> FormatFor(const std::string& path);

}  // namespace frameproof
