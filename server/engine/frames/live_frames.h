#pragma once

#include <memory>

#include "server/engine/frames/frame_provider.h"
#include "server/engine/frames/game.h"
#include "server/engine/sequence/sequence.h"

namespace frameproof {

// The frames of a live game. It starts the first copy at once, and the others as threads need them.
// It borrows its arguments.
absl::StatusOr<std::unique_ptr<FrameProvider>> LiveFrames(const GameSetup& setup,
                                                          const Sequence& sequence);

}  // namespace frameproof
