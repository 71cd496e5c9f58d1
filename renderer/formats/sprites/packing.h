#pragma once

#include <vector>

#include "renderer/formats/sprites/sprite_sheet.h"

namespace frameproof {

// Makes one sheet of what a packer wrote: frames on several pages, some of them on their side.
class Unpacker {
 public:
  enum class Turn : uint8_t { kNone, kClockwise, kCounterclockwise };

  absl::Status AddPage(Surface<Color> page);
  // To the newest page. The frame's `source` has its top left there, and its upright size.
  absl::Status AddFrame(SpriteFrame frame, Turn turn);
  // Sets the pixels and the frames.
  absl::Status Finish(SpriteSheet& out) &&;

 private:
  std::vector<Surface<Color>> pictures_;
  int64_t pixels_ = 0;
  // For each Turn, the picture that has the newest page's frames of that kind upright.
  std::array<std::optional<size_t>, 3> upright_;
  std::vector<SpriteFrame> frames_;
  std::vector<size_t> picture_of_frame_;
};

}  // namespace frameproof
