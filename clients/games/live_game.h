#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "frameproof/v1/suite.pb.h"
#include "server/engine/frames/game.h"

namespace frameproof {

// Checks a case's `game`, and gives the engine the means to start copies of it in `directory`.
// Errors name the field at fault.
absl::StatusOr<GameSetup> SetUpGame(const pb::Game& game, const std::string& directory);

// Gives `frames` a frame for each tick of the game's inputs, unless it has moments of its own.
void AddPlayedTicks(const pb::Game& game, pb::Sequence& frames);

}  // namespace frameproof
