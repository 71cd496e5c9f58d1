#pragma once

#include "renderer/pixels/canvas.h"

// Clipping never changes which pixels a shape has, and a shape costs only what is on screen.
namespace frameproof {

// Includes both ends. With n = max(|dx|, |dy|), pixel i lies (2 * i * |dx| + n) / (2 * n) from
// the start in x, and likewise in y.
void DrawLine(Canvas& canvas, Point from, Point to, const Paint& paint);

// Row dy runs from center.x - w to center.x + w, where w is sqrt(r * r - dy * dy), rounded.
void DrawDisc(Canvas& canvas, Point center, Coord radius, const Paint& paint);

// The one-pixel border just inside `area`.
void DrawFrame(Canvas& canvas, const Rect& area, const Paint& paint);

}  // namespace frameproof
