#pragma once

#include "frameproof/v1/requests.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Prints a frame's row of the table that `pan` shows, after the header if it is the first.
void PrintRow(const pb::Frame& frame, bool incremental);

}  // namespace frameproof
