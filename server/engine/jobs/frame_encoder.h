#pragma once

#include "absl/status/status.h"
#include "frameproof/v1/requests.pb.h"
#include "renderer/pixels/image.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Gives `out` its data, in the output's format. `earlier` is the frame before, if there is one.
absl::Status Encode(const Image& image, const Image* earlier, const pb::Output& output,
                    pb::Frame& out);

}  // namespace frameproof
