#pragma once

#include <array>

#include "renderer/onebit/glyph_buffer/glyph_pass.h"

namespace frameproof {

// The phases of GlyphBufferPainter that draw cells. In one bit and without zoom, a row of them is
// one call to a kernel; otherwise they go through the canvas one by one.
class CellPainter {
 public:
  CellPainter();

  // Comes first in each pass.
  void DrawBackgrounds(const GlyphPass& pass);
  void DrawEdges(const GlyphPass& pass);
  void DrawGlyphs(const GlyphPass& pass);

 private:
  // Longer rows are drawn in pieces.
  static constexpr Coord kMaxRun = 256;

  // The shades of a run of colours. Most rows repeat the row above, and most colours repeat.
  class RunShades {
   public:
    explicit RunShades(Use use) : use_(use) {}

    void Forget() { known_ = count_ = 0; }
    // Borrows `colors` until Forget.
    void Set(const Color* colors, Coord count, const Shades& shades);

    const Pattern* patterns() const { return patterns_.data(); }
    bool edged(Coord i) const { return edged_[i]; }
    bool any_edged() const { return any_edged_; }

   private:
    struct Memo {
      Color color;
      Shade shade;
    };

    Use use_;
    // One bit for each memo.
    uint64_t known_ = 0;
    std::array<Memo, 64> memos_{};
    const Color* colors_ = nullptr;
    Coord count_ = 0;
    std::array<Pattern, kMaxRun> patterns_{};
    std::array<bool, kMaxRun> edged_{};
    bool any_edged_ = false;
  };

  // Calls visit(first cell, count) for the pieces of each row of `cells`, in reading order.
  template <typename Visit>
  static void ForEachRun(const Rect& cells, Visit visit);

  void DrawMixedBackgrounds(const GlyphPass& pass, const Rect& cells);
  // Paints the shapes that `starts_` picks from `atlas`, from the cell `first` on. `shape` is
  // measured from a cell's corner.
  void PaintRun(const GlyphPass& pass, Point first, Coord count, const uint64_t* atlas,
                const Rect& shape, const Pattern* patterns);
  // Draws one cell's glyph, or its glyph grown by a pixel.
  void DrawGlyph(const GlyphPass& pass, Point cell, bool grown, const Paint& paint);

  RunShades backgrounds_{Use::kBackground};
  RunShades foregrounds_{Use::kGlyph};
  std::array<uint32_t, kMaxRun> starts_{};
  // An atlas of two shapes: nothing, and a whole cell.
  std::array<uint64_t, 2 * kMaxCellSide + GlyphRun::kSlackWords> blocks_{};
  Bitmap glyph_mask_;
};

}  // namespace frameproof
