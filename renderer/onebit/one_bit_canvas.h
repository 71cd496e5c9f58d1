#pragma once

#include <array>

#include <map>
#include <memory>

#include "renderer/onebit/dithered_sheet.h"
#include "renderer/pixels/canvas.h"

namespace frameproof {

// For each of a pattern's eight rows, that row of every index's pattern.
using PalettePatterns = std::array<IndexTable, 8>;

PalettePatterns PatternsOf(const Palette& palette, const Shades& shades);

// Draws on one bit. A sprite's pixels count from alpha 128, and its tint's alpha thins it out.
class OneBitCanvas final : public Canvas {
 public:
  // Borrows everything until the next call, and clips to all of `frame`. `patterns` is null unless
  // every sheet has indices; it only makes sprites faster.
  void Attach(Bitmap& frame, const Shades& shades, const PalettePatterns* patterns);

  // What it was attached to.
  Bitmap& frame() const { return *frame_; }
  const Shades& shades() const { return *shades_; }

  using Canvas::Fill;
  void FillInside(std::span<const Rect> areas, const Paint& paint) override;
  void Fill(const Bitmap& mask, Point at, const Paint& paint) override;
  void Blit(const Sprite& sprite, Point at) override;
  bool draws_edges() const override { return true; }

 private:
  struct SheetUse {
    int64_t version = 0;
    int64_t pixels = 0;
    std::unique_ptr<DitheredSheet> dithered;
    int64_t dithered_pixels = 0;
  };

  void NoteUse(const Sheet& sheet, int64_t pixels, SheetUse& use);
  void BlitPixels(const Sprite& sprite, Point at);
  void PaintIndices(Rows<const Index> rows, const Rect& area, Pattern screen);
  void PaintColors(Rows<const Color> rows, const Rect& area, Pattern screen);

  Bitmap* frame_ = nullptr;
  const Shades* shades_ = nullptr;
  const PalettePatterns* patterns_ = nullptr;
  std::map<const Sheet*, SheetUse> sheets_;
  const Sheet* last_sheet_ = nullptr;
  SheetUse* last_use_ = nullptr;
  int64_t dithered_pixels_ = 0;
  Buffer<Index> index_scratch_;
  Buffer<Color> color_scratch_;
};

}  // namespace frameproof
