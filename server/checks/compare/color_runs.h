#pragma once

#include "server/checks/compare/clusters.h"

namespace frameproof {

// Calls visit(run, from, to) for each run of set pixels in `area` that went from one colour to one
// other, until it returns false. Returns whether it never did.
template <typename Visit>
bool ForEachRun(const Image& before, const Image& after, const Bitmap& pixels, const Rect& area,
                Visit visit) {
  for (Coord y = area.y; y < area.bottom(); ++y) {
    Rect run;
    Color from = kClear;
    Color to = kClear;
    bool going = true;
    ForEachIn(pixels, {area.x, y, area.width, 1}, [&](Point at) {
      if (!run.empty() && at.x == run.right() && before.At(at) == from && after.At(at) == to) {
        ++run.width;
        return;
      }
      going = going && (run.empty() || visit(run, from, to));
      run = Rect::Of(at, {1, 1});
      from = before.At(at);
      to = after.At(at);
    });
    if (!going || (!run.empty() && !visit(run, from, to))) return false;
  }
  return true;
}

}  // namespace frameproof
