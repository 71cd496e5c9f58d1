#pragma once

#include <chrono>

#include "server/engine/frames/frame_provider.h"

namespace frameproof {

// Chooses how many frames make a chunk of a job, and how many chunks are under way at once.
class Pacer {
 public:
  struct Job {
    int threads;
    int64_t working_bytes;
    bool reports_frames;
    bool has_claims;
    // One worker must take every chunk.
    bool in_order;
    int64_t layers_needed;
  };

  // It borrows the provider.
  Pacer(const FrameProvider& provider, const Job& job) : provider_(provider), job_(job) {}

  int64_t Window() const;
  int64_t ChunkFrames(int64_t left) const;

  void NoteChunk(int64_t frames, std::chrono::nanoseconds took);
  // For when memory has run out. Returns false if only one chunk was under way already.
  bool Narrow(int64_t window);

 private:
  bool is_game() const { return provider_.origin() == Origin::kGame; }
  int64_t Threads() const;
  int64_t FramePixels() const;

  const FrameProvider& provider_;
  Job job_;
  bool has_measured_ = false;
  int64_t widest_ = INT32_MAX;
  // How many frames would take a chunk's time, going by the last chunk.
  int64_t frames_in_time_ = 1;
};

}  // namespace frameproof
