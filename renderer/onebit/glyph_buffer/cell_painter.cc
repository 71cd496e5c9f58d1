#include "renderer/onebit/glyph_buffer/cell_painter.h"

#include <bit>

namespace frameproof {
namespace {

// For each zoom, each row of a glyph with every pixel repeated that many times.
constexpr auto kWidened = [] {
  std::array<std::array<uint32_t, 256>, Backdrop::kMaxZoom> rows{};
  for (int zoom = 1; zoom <= Backdrop::kMaxZoom; ++zoom) {
    for (uint32_t bits = 0; bits < 256; ++bits) {
      for (int x = 0; x < 8 * zoom; ++x) rows[zoom - 1][bits] |= (bits >> (x / zoom) & 1) << x;
    }
  }
  return rows;
}();

// Dividing would take a tenth of a small redraw's time, and most sides are powers of two.
Coord CellAt(Coord pixel, Coord side) {
  return (side & (side - 1)) == 0 ? pixel >> std::countr_zero(static_cast<uint64_t>(side))
                                  : FloorDiv(pixel, side);
}

// The cells that reach into the clip, if each covers `box` from its corner, and `spill` screen
// pixels around that.
Rect CellsReaching(const GlyphPass& pass, Size box, Coord spill) {
  if (pass.canvas.clip().empty()) return {};
  const Rect cell = Rect::Of(pass.buffer.cell_size()).Scaled(pass.zoom);
  const Rect clip = pass.canvas.clip().Grown(spill) - pass.at;
  const Rect cells = Rect::Between(CellAt(clip.x - box.width * pass.zoom, cell.width) + 1,
                                   CellAt(clip.y - box.height * pass.zoom, cell.height) + 1,
                                   CellAt(clip.right() - 1, cell.width) + 1,
                                   CellAt(clip.bottom() - 1, cell.height) + 1);
  return Intersection(cells, Rect::Of(pass.buffer.grid()));
}

Size GlyphSize(const GlyphPass& pass) { return {CellFont::kWidth, pass.resources.font->height()}; }

bool DrawsRuns(const GlyphPass& pass) { return pass.one_bit != nullptr && pass.zoom == 1; }

bool AllEqual(const uint32_t* values, Coord count) {
  return std::equal(values + 1, values + count, values);
}

}  // namespace

void CellPainter::RunShades::Set(const Color* colors, Coord count, const Shades& shades) {
  if (count == count_ && (colors == colors_ || std::equal(colors, colors + count, colors_))) return;
  colors_ = colors;
  count_ = count;
  uint64_t known = known_;
  bool any_edged = false;
  for (Coord i = 0; i < count; ++i) {
    const uint32_t slot = colors[i] * 0x9E3779B1U >> 26;
    Memo& memo = memos_[slot];
    if ((known >> slot & 1) == 0 || memo.color != colors[i]) [[unlikely]] {
      memo = {colors[i], shades.Of(colors[i], use_)};
      known |= uint64_t{1} << slot;
    }
    patterns_[i] = memo.shade.pattern;
    any_edged |= edged_[i] = memo.shade.edged;
  }
  known_ = known;
  any_edged_ = any_edged;
}

CellPainter::CellPainter() : glyph_mask_({64, kMaxCellSide * Backdrop::kMaxZoom + 2}) {}

template <typename Visit>
void CellPainter::ForEachRun(const Rect& cells, Visit visit) {
  for (Coord y = cells.y; y < cells.bottom(); ++y) {
    for (Coord x = cells.x; x < cells.right(); x += kMaxRun)
      visit(Point{x, y}, std::min(kMaxRun, cells.right() - x));
  }
}

void CellPainter::DrawBackgrounds(const GlyphPass& pass) {
  // The shades and the cells may have changed since the last pass.
  backgrounds_.Forget();
  foregrounds_.Forget();

  const GlyphBuffer& buffer = pass.buffer;
  const Rect cells = CellsReaching(pass, buffer.cell_size(), 0);
  for (Coord top = cells.y, bottom = 0; top < cells.bottom(); top = bottom) {
    // Rows that are alike are drawn together.
    const Color* colors = buffer.row(top).bg + cells.x;
    bottom = top + 1;
    while (bottom < cells.bottom() &&
           std::equal(colors, colors + cells.width, buffer.row(bottom).bg + cells.x))
      ++bottom;
    const bool plain = AllEqual(colors, cells.width);
    if (!plain && DrawsRuns(pass)) {
      DrawMixedBackgrounds(pass, Rect::Between(cells.x, top, cells.right(), bottom));
      continue;
    }
    for (Coord left = 0, right = 0; left < cells.width; left = right) {
      right = plain ? cells.width : left + 1;
      while (right < cells.width && colors[right] == colors[left]) ++right;
      if (!IsOpaque(colors[left])) continue;
      pass.canvas.Fill(pass.OnScreen(buffer.PixelsOf(
                           Rect::Between(cells.x + left, top, cells.x + right, bottom))),
                       pass.Mix(colors[left], Use::kBackground));
    }
  }
}

void CellPainter::DrawMixedBackgrounds(const GlyphPass& pass, const Rect& cells) {
  const Size size = pass.buffer.cell_size();
  std::fill_n(blocks_.data() + kMaxCellSide, size.height, ColumnBits(Rect::Of(size), 0));
  ForEachRun(cells, [&](Point first, Coord count) {
    const Color* colors = pass.buffer.row(first.y).bg + first.x;
    backgrounds_.Set(colors, count, pass.one_bit->shades());
    for (Coord i = 0; i < count; ++i) starts_[i] = IsOpaque(colors[i]) ? kMaxCellSide : 0;
    PaintRun(pass, first, count, blocks_.data(), Rect::Of(size), backgrounds_.patterns());
  });
}

void CellPainter::DrawEdges(const GlyphPass& pass) {
  if (pass.one_bit == nullptr) return;
  ForEachRun(CellsReaching(pass, GlyphSize(pass), 1), [&](Point first, Coord count) {
    foregrounds_.Set(pass.buffer.row(first.y).fg + first.x, count, pass.one_bit->shades());
    if (!foregrounds_.any_edged()) return;
    if (!DrawsRuns(pass)) {
      for (Coord i = 0; i < count; ++i) {
        if (foregrounds_.edged(i)) DrawGlyph(pass, first + Point{i, 0}, true, {.brush = kSetBits});
      }
      return;
    }
    static constexpr auto kAllWhite = [] {
      std::array<Pattern, kMaxRun> patterns;
      patterns.fill(kAllSet);
      return patterns;
    }();
    const CellFont& font = *pass.resources.font;
    font.Starts(pass.buffer.row(first.y).keys + first.x, count, starts_.data());
    for (Coord i = 0; i < count; ++i)
      starts_[i] = foregrounds_.edged(i) ? starts_[i] : CellFont::kBlank;
    PaintRun(pass, first, count, font.edge_atlas(), Rect::Of(GlyphSize(pass)).Grown(1),
             kAllWhite.data());
  });
}

void CellPainter::DrawGlyphs(const GlyphPass& pass) {
  const CellFont& font = *pass.resources.font;
  ForEachRun(CellsReaching(pass, GlyphSize(pass), 0), [&](Point first, Coord count) {
    const GlyphBuffer::Row row = pass.buffer.row(first.y);
    if (row.keys[first.x] == ' ' && AllEqual(row.keys + first.x, count)) return;
    if (DrawsRuns(pass)) {
      foregrounds_.Set(row.fg + first.x, count, pass.one_bit->shades());
      font.Starts(row.keys + first.x, count, starts_.data());
      return PaintRun(pass, first, count, font.atlas(), Rect::Of(GlyphSize(pass)),
                      foregrounds_.patterns());
    }
    Paint paint = pass.Mix(row.fg[first.x], Use::kGlyph);
    for (Coord x = first.x; x < first.x + count; ++x) {
      if (x > first.x && row.fg[x] != row.fg[x - 1]) paint = pass.Mix(row.fg[x], Use::kGlyph);
      DrawGlyph(pass, {x, first.y}, false, paint);
    }
  });
}

void CellPainter::PaintRun(const GlyphPass& pass, Point first, Coord count, const uint64_t* atlas,
                           const Rect& shape, const Pattern* patterns) {
  const Rect cell = pass.buffer.PixelsOf(Rect::Of(first, {1, 1})) + pass.at;
  const Point at = cell.origin() + shape.origin();
  const Rect area = Rect::Of(at, {(count - 1) * cell.width + shape.width, shape.height});
  ActiveKernels().paint_glyphs(
      pass.one_bit->frame().From(0, 0),
      {atlas, starts_.data(), patterns, count, at, cell.width, shape.width},
      Intersection(area, pass.canvas.clip()));
}

void CellPainter::DrawGlyph(const GlyphPass& pass, Point cell, bool grown, const Paint& paint) {
  const CellFont& font = *pass.resources.font;
  const uint32_t start = font.Start(pass.buffer.row(cell.y).keys[cell.x]);
  if (start == CellFont::kBlank) return;
  const Coord margin = grown ? 1 : 0;
  const Coord zoom = pass.zoom;
  const Coord height = font.height();
  const Rect area = Rect::Of(GlyphSize(pass)).Scaled(zoom).Grown(margin) +
                    pass.OnScreen(pass.buffer.PixelsOf(Rect::Of(cell, {1, 1}))).origin();
  glyph_mask_.Reset(area.size());
  const uint64_t* glyph = font.atlas() + start;
  uint64_t* words = glyph_mask_.Strip(0);
  for (Coord y = 0; y < height; ++y) {
    const uint64_t bits = kWidened[zoom - 1][glyph[y]];
    if (grown) {
      AddEdge(bits, zoom, words + y * zoom);
    } else {
      std::fill_n(words + y * zoom, zoom, bits);
    }
  }
  pass.canvas.Fill(glyph_mask_, area.origin(), paint);
}

}  // namespace frameproof
