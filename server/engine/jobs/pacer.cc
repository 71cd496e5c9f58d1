#include "server/engine/jobs/pacer.h"

#include "renderer/base/limits.h"

namespace frameproof {
namespace {

// Long enough to hide the cost of handing a chunk over, and short enough not to keep small requests
// waiting.
constexpr std::chrono::nanoseconds kChunkTime = std::chrono::milliseconds(2);
// A game repeats some work at each chunk's start and end, and keeps no other request waiting.
constexpr std::chrono::nanoseconds kGameChunkTime = std::chrono::milliseconds(500);
constexpr int64_t kFewestGameFrames = 64;
// The partner of a chunk's first frame is decoded twice.
constexpr int64_t kFewestCapturedFrames = 8;
// These bound what a chunk's results hold, and what all of a job's threads draw at once.
constexpr int64_t kReportedChunkPixels = int64_t{4} << 20;
constexpr int64_t kPixelsAtOnce = int64_t{64} << 20;

}  // namespace

int64_t Pacer::Threads() const {
  return std::min<int64_t>(job_.threads, provider_.pace().most_threads);
}

int64_t Pacer::FramePixels() const {
  return std::max<int64_t>(provider_.pace().frame_pixels, 1 << 15);
}

int64_t Pacer::Window() const {
  // A capture's first frame shows how much memory the others will take.
  if (job_.in_order || (provider_.origin() == Origin::kCapture && !has_measured_)) return 1;
  const Pace pace = provider_.pace();
  const int64_t fitting = job_.working_bytes / (pace.thread_bytes + 4 * pace.file_bytes + 1);
  // Each chunk that is under way has a copy of the game to itself.
  const int64_t busiest = is_game() ? Threads() : 2 * Threads();
  return std::max<int64_t>(std::min({kPixelsAtOnce / FramePixels(), fitting, busiest, widest_}), 1);
}

int64_t Pacer::ChunkFrames(int64_t left) const {
  int64_t frames = frames_in_time_;
  if (provider_.origin() == Origin::kCapture && has_measured_) {
    const Pace pace = provider_.pace();
    const int64_t room =
        std::min(job_.working_bytes / Window() - pace.thread_bytes, limits::kUploadBytes / 4);
    if (job_.has_claims) frames = std::max(frames, kFewestCapturedFrames);
    frames = std::min(frames, room / (pace.file_bytes + 1) - 2);
  }
  // Near the end of a sequence they shrink, so that the threads finish together.
  if (!is_game() || Threads() > 1) frames = std::min(frames, left / (2 * Threads()));
  if (is_game()) {
    // A game draws a chunk in order of its ticks, so at worst a partner is held for every frame.
    frames = std::min(std::max(frames, kFewestGameFrames),
                      kPixelsAtOnce / (FramePixels() * (1 + 2 * job_.layers_needed)));
  }
  if (job_.reports_frames) frames = std::min(frames, kReportedChunkPixels / FramePixels());
  return std::clamp<int64_t>(frames, 1, left);
}

void Pacer::NoteChunk(int64_t frames, std::chrono::nanoseconds took) {
  has_measured_ = true;
  frames_in_time_ = std::min(
      8 * frames, frames * (is_game() ? kGameChunkTime : kChunkTime) / (took + kChunkTime / 100));
}

bool Pacer::Narrow(int64_t window) {
  widest_ = std::min(window, Threads()) / 2;
  return widest_ > 0;
}

}  // namespace frameproof
