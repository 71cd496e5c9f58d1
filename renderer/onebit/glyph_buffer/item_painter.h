#pragma once

#include "renderer/onebit/glyph_buffer/glyph_pass.h"

namespace frameproof {

// The phases of GlyphBufferPainter that draw items.
class ItemPainter {
 public:
  ItemPainter();

  // In one bit, this leaves the flipping rectangles for DrawFlips.
  void DrawLayer(const GlyphPass& pass, ItemLayer layer);
  static void DrawFlips(const GlyphPass& pass);

 private:
  // Each draws in the whole of the canvas's clip.
  void DrawSprite(const GlyphPass& pass, const OneBitImage* image, const SpriteItem& sprite);
  void DrawPicture(const GlyphPass& pass, const PictureItem& item);

  // One tile of a picture, resampled.
  Bitmap white_;
  Bitmap black_;
  Sheet colors_;
};

}  // namespace frameproof
