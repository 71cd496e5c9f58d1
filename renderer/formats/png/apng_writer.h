#pragma once

#include <cstdint>
#include <string>

#include "renderer/pixels/image.h"

namespace frameproof {

// Writes an animated PNG that loops for ever, a frame at a time. It keeps no frame.
class ApngWriter {
 public:
  // Requires 1 <= frame_count <= limits::kFrames.
  ApngWriter(Size size, int64_t frame_count, uint16_t delay_milliseconds)
      : size_(size), frame_count_(frame_count), delay_(delay_milliseconds) {}

  // The bytes to append to the file: the first frame's begin it, and the last one's end it.
  // Requires an image of the writer's size, in any format, and at most `frame_count` calls.
  std::string Add(const Image& frame);

 private:
  Size size_;
  int64_t frame_count_;
  uint16_t delay_;
  int64_t added_ = 0;
  // Numbers the fcTL and fdAT chunks together.
  uint32_t sequence_ = 0;
};

}  // namespace frameproof
