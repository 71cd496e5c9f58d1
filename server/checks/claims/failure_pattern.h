#pragma once

#include <string>

#include "server/checks/claims/frame_set.h"
#include "server/checks/frame.h"

namespace frameproof {

// Says which of the `tried` frames are `failing`, as in "50 of 199 cameras fail, whenever x ends in
// .5 or .625". A fault's period usually points to its cause.
std::string FailurePattern(const FrameSet& failing, const FrameSet& tried, const FrameOrder& order,
                           bool pairs_cameras);

}  // namespace frameproof
