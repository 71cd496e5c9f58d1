#pragma once

#include <string>

#include "renderer/pixels/image.h"

namespace frameproof {

// Says what kind of fault keeps `after` from being `before` shifted: jitter, a seam, or else just
// what changed. Pixel p of `after` should be pixel p + shift of `before`, and at `wrong` it is not.
std::string ExplainSlip(const Image& before, const Image& after, Point shift, const Bitmap& wrong);

// A move on screen, as in "(+1, 0)".
std::string SpelledMove(Point move);

}  // namespace frameproof
