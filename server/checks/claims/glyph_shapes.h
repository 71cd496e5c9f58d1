#pragma once

#include <optional>
#include <vector>

#include "server/checks/frame.h"

namespace frameproof {

// Connected pixels of one colour. Another engine's layer has no list of glyphs, so these stand in.
struct GlyphShape {
  // How many times it was enlarged, and the top left corner of each enlarged pixel.
  Coord scale = 1;
  std::vector<Point> blocks;
  Rect bounds;
  // A rectangle, filled or not. Alone, it is more likely a bar or a panel than text.
  bool is_box = false;
};

// The shapes among the `stamp` pixels of a layer: those of colour `ink`, if it is given. Otherwise
// all but panels and outlines, which are those that surround a much smaller shape.
std::vector<GlyphShape> FindGlyphShapes(const LayerOutput& output, const Bitmap& stamp,
                                        std::optional<Color> ink);

}  // namespace frameproof
