#pragma once

#include <span>
#include <vector>

#include "renderer/onebit/glyph_buffer/glyph_buffer.h"

namespace frameproof {

// Finds where two glyph buffers may look different. Allocates only for a larger screen.
class DirtyTiles {
 public:
  // Tiles are anchored to the screen.
  static constexpr Size kTile{8, 16};

  // The parts of a screen to redraw when `after` replaces `before`, both with their top left at
  // `at` and with the same font, images and shades. Buffers of different grids give all of it.
  //
  // The rectangles don't overlap, and are borrowed until the next call. Each is a horizontal run of
  // tiles, or the same run in several rows of tiles, clipped to the screen.
  std::span<const Rect> Find(const GlyphBuffer& before, const GlyphBuffer& after,
                             const CellFont& font, Point at, Size screen);

 private:
  // In the buffer's pixels.
  void Mark(const Rect& area);
  void MarkCells(const GlyphBuffer& before, const GlyphBuffer& after, const CellFont& font);
  void MarkItems(const GlyphBuffer& before, const GlyphBuffer& after);
  void MarkBackdrops(const GlyphBuffer& before, const GlyphBuffer& after);
  void CollectRuns();

  Point at_;
  Size screen_;
  // One byte for each tile, all 0 between calls, and a rectangle around those that aren't.
  std::vector<uint8_t> marks_;
  Coord columns_ = 0;
  Rect marked_;
  std::vector<Rect> areas_;
};

}  // namespace frameproof
