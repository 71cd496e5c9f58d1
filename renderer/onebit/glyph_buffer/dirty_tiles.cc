#include "renderer/onebit/glyph_buffer/dirty_tiles.h"

namespace frameproof {
namespace {

// A fixed count lets the compiler compare the cells together.
template <int kCount>
bool AnyDiffer(const GlyphBuffer::Row& a, const GlyphBuffer::Row& b, Coord x) {
  uint32_t bits = 0;
  for (int i = 0; i < kCount; ++i) {
    bits |=
        (a.keys[x + i] ^ b.keys[x + i]) | (a.fg[x + i] ^ b.fg[x + i]) | (a.bg[x + i] ^ b.bg[x + i]);
  }
  return bits != 0;
}

bool PictureChanged(const GlyphItem& item, const GlyphBuffer& before, const GlyphBuffer& after) {
  const auto* shown = std::get_if<PictureItem>(&item.shape);
  if (shown == nullptr) return false;
  const PaintedPicture* a = before.FindPicture(shown->picture);
  const PaintedPicture* b = after.FindPicture(shown->picture);
  return a != nullptr && b != nullptr ? *a != *b : a != b;
}

bool BackdropChanged(const GlyphBuffer& before, const GlyphBuffer& after) {
  const std::optional<Backdrop>& a = before.backdrop();
  const std::optional<Backdrop>& b = after.backdrop();
  if (!a || !b) return a || b;
  if (a->window != b->window || a->at != b->at || a->zoom != b->zoom) return true;
  if (a->scene != b->scene && !a->scene->SameCellsAndItems(*b->scene)) return true;
  return std::ranges::any_of(b->scene->items(), [&](const GlyphItem& item) {
    return PictureChanged(item, before, after);
  });
}

}  // namespace

std::span<const Rect> DirtyTiles::Find(const GlyphBuffer& before, const GlyphBuffer& after,
                                       const CellFont& font, Point at, Size screen) {
  at_ = at;
  if (screen != screen_) {
    screen_ = screen;
    const Size tiles = CellsUnder(Rect::Of(screen), kTile).size();
    columns_ = tiles.width;
    marks_.resize(tiles.area());
    areas_.reserve(CeilDiv(tiles.width, 2) * tiles.height);
  }
  if (before.grid() != after.grid() || before.cell_size() != after.cell_size()) {
    Mark(kEverywhere);
  } else {
    MarkCells(before, after, font);
    MarkItems(before, after);
    MarkBackdrops(before, after);
  }
  CollectRuns();
  return areas_;
}

void DirtyTiles::Mark(const Rect& area) {
  const Rect tiles = CellsUnder(Intersection(area + at_, Rect::Of(screen_)), kTile);
  for (Coord y = tiles.y; y < tiles.bottom(); ++y)
    std::fill_n(&marks_[y * columns_ + tiles.x], tiles.width, 1);
  marked_ = Union(marked_, tiles);
}

void DirtyTiles::MarkCells(const GlyphBuffer& before, const GlyphBuffer& after,
                           const CellFont& font) {
  const auto [columns, rows] = after.grid();
  const Size box = font.Box(after.cell_size());
  for (Coord y = 0; y < rows; ++y) {
    const GlyphBuffer::Row a = before.row(y);
    const GlyphBuffer::Row b = after.row(y);
    if (std::equal(a.keys, a.bg + columns, b.keys)) continue;
    for (Coord x = 0; x < columns; ++x) {
      while (x + 8 < columns && !AnyDiffer<8>(a, b, x)) x += 8;
      while (x < columns && !AnyDiffer<1>(a, b, x)) ++x;
      if (x == columns) break;
      const Rect first = after.PixelsOf({x, y, 1, 1});
      while (x + 1 < columns && AnyDiffer<1>(a, b, x + 1)) ++x;
      Mark(Union(first, Rect::Of({x * first.width, first.y}, box)).Grown(1));
    }
  }
}

void DirtyTiles::MarkItems(const GlyphBuffer& before, const GlyphBuffer& after) {
  const std::span<const GlyphItem> a = before.items();
  const std::span<const GlyphItem> b = after.items();
  for (size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
    if (i < a.size() && i < b.size() && a[i] == b[i] && !PictureChanged(b[i], before, after))
      continue;
    if (i < a.size()) Mark(a[i].clip);
    if (i < b.size()) Mark(b[i].clip);
  }
}

void DirtyTiles::MarkBackdrops(const GlyphBuffer& before, const GlyphBuffer& after) {
  if (!BackdropChanged(before, after)) return;
  if (before.backdrop()) Mark(before.backdrop()->window);
  if (after.backdrop()) Mark(after.backdrop()->window);
}

void DirtyTiles::CollectRuns() {
  areas_.clear();
  const Rect marked = std::exchange(marked_, {});
  // The end of the marks that start at (x, y).
  const auto run_end = [&](Coord x, Coord y) {
    while (x < marked.right() && marks_[y * columns_ + x] != 0) ++x;
    return x;
  };
  for (Coord y = marked.y; y < marked.bottom(); ++y) {
    for (Coord x = marked.x; x < marked.right(); ++x) {
      const Coord right = run_end(x, y);
      if (right == x) continue;
      // Takes the same run from the rows below, since one tall rectangle is quicker to draw.
      Coord bottom = y;
      do {
        std::fill_n(&marks_[bottom * columns_ + x], right - x, 0);
        ++bottom;
      } while (bottom < marked.bottom() && run_end(x, bottom) == right &&
               (x == 0 || marks_[bottom * columns_ + x - 1] == 0));
      areas_.push_back(Intersection(Rect::Between(x * kTile.width, y * kTile.height,
                                                  right * kTile.width, bottom * kTile.height),
                                    Rect::Of(screen_)));
      x = right;
    }
  }
}

}  // namespace frameproof
