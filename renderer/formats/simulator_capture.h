#pragma once

#include <optional>

#include "absl/status/status.h"
#include "renderer/pixels/image.h"

namespace frameproof {

// Where the screen is in a picture of the Playdate Simulator.
struct SimulatorScreen {
  Coord scale = 1;
  Coord border = 0;
  std::optional<Rect> crop;
};

// Makes the screen's dark colour black and its light one white, keeping clear pixels. It refuses
// whatever that would lose: a third colour, or an enlarged pixel that isn't all one colour.
absl::Status ReduceSimulatorCapture(const SimulatorScreen& screen, Image& image);

}  // namespace frameproof
