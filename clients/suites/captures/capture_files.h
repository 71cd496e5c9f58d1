#pragma once

#include <optional>
#include <string>

#include "clients/files/local_files.h"
#include "frameproof/v1/capture.pb.h"
#include "renderer/scene/proto_geometry.h"

// `capture` is a case's field of that name: a manifest, a folder, a glob or one picture.
namespace frameproof {

// Lists its frames in `out`, with paths from the working directory. Returns the manifest, if any.
absl::StatusOr<std::optional<MessageFile>> ReadCapture(const std::string& suite,
                                                       const std::string& capture,
                                                       pb::Capture& out);

// Whether none of its files is here, as in a checkout where nothing has been captured.
bool IsCaptureAbsent(const std::string& suite, const std::string& capture);

}  // namespace frameproof
