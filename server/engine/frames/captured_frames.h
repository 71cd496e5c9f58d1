#pragma once

#include <memory>

#include "frameproof/v1/requests.pb.h"
#include "renderer/base/file_reader.h"
#include "renderer/formats/simulator_capture.h"
#include "server/engine/frames/frame_provider.h"
#include "server/engine/sequence/sequence.h"

namespace frameproof {

// The frames of a job's `capture`. Borrows the job and the sequence. Errors start with the path of
// the job's field at fault.
absl::StatusOr<std::unique_ptr<FrameProvider>> CapturedFrames(const pb::Job& job,
                                                              const Sequence& sequence);

absl::StatusOr<SimulatorScreen> ReadSimulator(const pb::Simulator& message);

}  // namespace frameproof
