#pragma once

#include "renderer/pixels/canvas.h"

namespace frameproof {

// Draws on 32-bit colours or on 8-bit indices, with the same result. Indices can't blend, so
// they require every paint and sprite pixel to be opaque or clear.
template <typename Pixel>
class ColorCanvas final : public Canvas {
 public:
  // Borrows `surface` until the next call, and clips to all of it.
  void Attach(Surface<Pixel>& surface);
  // Promises, until the next Attach, that whatever is blended onto is opaque, which allows a faster
  // kernel.
  void AssumeOpaque() { opaque_ = true; }
  // Replaces everything in the clip, without blending.
  void Clear(Pixel value);

  using Canvas::Fill;
  void FillInside(std::span<const Rect> areas, const Paint& paint) override;
  void Fill(const Bitmap& mask, Point at, const Paint& paint) override;
  void Blit(const Sprite& sprite, Point at) override;
  void BlitTiles(const TileRun& run, Point at) override;

 private:
  // One row of `width` pixels of `value`, repeated.
  Rows<Pixel> SolidRows(Coord width, Pixel value);
  auto BlendKernel() const {
    return opaque_ ? ActiveKernels().blend_on_opaque : ActiveKernels().blend;
  }

  Surface<Pixel>* surface_ = nullptr;
  bool opaque_ = false;
  Buffer<Pixel> scratch_;
};

extern template class ColorCanvas<Index>;
extern template class ColorCanvas<Color>;

}  // namespace frameproof
