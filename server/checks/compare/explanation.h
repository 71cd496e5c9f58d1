#pragma once

#include <string>
#include <vector>

#include "renderer/pixels/image.h"

namespace frameproof {

struct Recoloring {
  Color from;
  Color to;
  int64_t pixels;

  friend bool operator==(const Recoloring&, const Recoloring&) = default;
};

// What happened to some of the changed pixels.
struct Change {
  enum Kind : uint8_t {
    // Each pixel has the colour that was a move before it, or came on screen.
    kPictureMoved,
    // Each pixel received its colour from a move before it, or sent its old one a move on.
    kShapeMoved,
    // Some colours were replaced nearly wherever they were in the frame.
    kColorsMapped,
    // The rest are each of one cluster. All of it went to the colour around it, or came from that
    // colour, or neither.
    kGone,
    kAppeared,
    kRecolored,
  };

  Kind kind;
  Rect bounds;
  int64_t pixels = 0;
  Point move;
  // Commonest first. Empty for a move, and if there are thousands.
  std::vector<Recoloring> colors;
  // Given only if there are thousands.
  int largest_channel_change = 0;
};

// Each changed pixel is in exactly one part, or is left out.
struct Explanation {
  // Largest first.
  std::vector<Change> parts;
  // The smallest clusters, if there are dozens.
  int64_t clusters_left_out = 0;
  int64_t pixels_left_out = 0;
  // Of all the changed pixels, as in a Change.
  std::vector<Recoloring> colors;
};

// How two images of one size differ at the `changed` pixels, of which there are some.
Explanation Explain(const Image& before, const Image& after, const Bitmap& changed);

// Tells of the largest parts, and counts the pixels of the others.
std::string InWords(const Explanation& explanation);

}  // namespace frameproof
