#pragma once

#include <array>

#include "renderer/onebit/shades.h"
#include "renderer/pixels/bitmap.h"
#include "renderer/pixels/sprite.h"

namespace frameproof {

// A sheet in one bit, so that a blit from it only copies bits. Patterns are anchored to the screen,
// so it has a copy for each of the 64 ways in which it can lie against them.
class DitheredSheet {
 public:
  // Of all the sheets that one canvas prepares. More would fall out of the cache.
  static constexpr Coord kMostPixels = 1 << 19;

  // Calls paint(Bitmap&, Point) to have the whole sheet blitted at a point.
  template <typename PaintSheet>
  DitheredSheet(Size size, PaintSheet paint) {
    const Size padded{size.width + 2 * kMargin.x + 7, size.height + 2 * kMargin.y + 7};
    for (Coord phase = 0; phase < std::ssize(copies_); ++phase) {
      copies_[phase].Reset(padded);
      paint(copies_[phase], kMargin + Point{phase % 8, phase / 8});
    }
    // Only a pixel that is drawn is the same over white as over black.
    drawn_.Reset(padded);
    drawn_.Paint(kEverywhere, kSetBits);
    paint(drawn_, kMargin);
    drawn_.Paint(copies_[0], kFlipBits);
    drawn_.Paint(kEverywhere, kFlipBits);
  }

  // Paints `area` of the frame, with the sheet's top left at `at`. Both must cover the area.
  void Blit(Point at, const Rect& area, Bitmap& frame) const {
    const Point phase{at.x & 7, at.y & 7};
    ActiveKernels().copy_bits(frame.From(0, 0), area,
                              copies_[8 * phase.y + phase.x].PlacedAt(at - phase - kMargin),
                              drawn_.PlacedAt(at - kMargin));
  }

 private:
  // The kernel reads this far around a sprite.
  static constexpr Point kMargin{64, 8};

  std::array<Bitmap, 64> copies_;
  Bitmap drawn_;
};

}  // namespace frameproof
