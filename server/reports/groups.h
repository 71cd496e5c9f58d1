#pragma once

#include "frameproof/v1/suite.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Sorts a run's changes and base changes into groups by their causes: fills in the report's
// `groups`, the smallest first, and each frame's `group`.
void GroupChanges(pb::Report& report);

}  // namespace frameproof
