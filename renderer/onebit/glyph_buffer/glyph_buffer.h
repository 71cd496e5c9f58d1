#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/onebit/glyph_buffer/cell.h"
#include "renderer/onebit/glyph_buffer/cell_font.h"
#include "renderer/onebit/glyph_buffer/items.h"
#include "renderer/onebit/glyph_buffer/pictures.h"

namespace frameproof {

class GlyphBuffer;

// Another buffer, seen through the see-through cells of a window.
struct Backdrop {
  static constexpr Coord kMaxZoom = 4;

  // Its own backdrop is ignored, and its picture items use the outer buffer's pictures.
  std::shared_ptr<const GlyphBuffer> scene;
  // In the outer buffer's pixels: the window, and where the scene's top left lands.
  Rect window;
  Point at;
  Coord zoom = 1;
};

// A grid of character cells, with items beneath and above their glyphs: one screen's description.
// It is a value. Copies share only immutable pictures and backdrops. Every method clips its
// arguments, which lie within +-2^30.
class GlyphBuffer {
 public:
  static constexpr Coord kMaxCells = Coord{1} << 22;

  // One row of cells as stored, for drawing and comparing. The arrays follow one another.
  struct Row {
    const CellKey* keys;
    // Opaque.
    const Color* fg;
    // Opaque, unless the cell is see-through.
    const Color* bg;
  };

  // The Playdate's screen: 50 by 15 blank cells of 8 by 16 pixels.
  GlyphBuffer() : GlyphBuffer({50, 15}, {8, 16}) {}
  // Refuses cells past kMaxCellSide, more than kMaxCells, or more pixels than an image may have.
  static absl::StatusOr<GlyphBuffer> Create(Size grid, Size cell_size);

  Size grid() const { return grid_; }
  Size cell_size() const { return cell_size_; }
  Rect bounds() const { return PixelsOf(Rect::Of(grid_)); }
  Rect PixelsOf(const Rect& cells) const {
    return {cells.x * cell_size_.width, cells.y * cell_size_.height, cells.width * cell_size_.width,
            cells.height * cell_size_.height};
  }

  // A blank cell outside. Colours come back opaque.
  Cell At(Point cell) const;
  // Requires a row that is inside.
  Row row(Coord y) const {
    const uint32_t* words = words_.data() + 3 * grid_.width * y;
    return {words, words + grid_.width, words + 2 * grid_.width};
  }

  // Writes one narrow cell. Like every write, it blanks the rest of a wide glyph that it breaks.
  void Set(Point at, const Cell& cell);
  // Prints UTF-8 in the colours of `style`, and returns the cell after its end. '\n' returns to
  // column at.x on the next row; nothing wraps. A character takes two cells if Unicode calls it
  // wide, or if `font` does. Bytes that aren't UTF-8 print as U+FFFD.
  Point Print(Point at, absl::string_view text, const Cell& style = {},
              const CellFont* font = nullptr);
  // These two also cut away the items over the cells that they write. Blit copies only cells, from
  // any buffer, this one included.
  void Fill(const Rect& cells, const Cell& cell);
  void Blit(const GlyphBuffer& from, const Rect& cells, Point to);

  // Each appends an item, unless nothing of it would show.
  void AddRectangle(ItemLayer layer, const Rect& area, Color color);
  void AddSprite(ItemLayer layer, const SpriteItem& sprite, const Rect& clip = kEverywhere);
  void AddPicture(ItemLayer layer, const PictureItem& picture, const Rect& clip = kEverywhere);
  void ClearItems() { items_.clear(); }
  std::span<const GlyphItem> items() const { return items_; }

  void SetPicture(uint32_t id, PaintedPicture picture) {
    pictures_.insert_or_assign(id, std::move(picture));
  }
  void RemovePicture(uint32_t id) { pictures_.erase(id); }
  // Null if there is none.
  const PaintedPicture* FindPicture(uint32_t id) const;

  // Shows `scene` in the cells of `window`, with the scene's pixel (origin_x, origin_y) at the
  // window's corner. The zoom is clamped to 1 to 4. The cells are left as they are.
  void SetBackdrop(GlyphBuffer scene, const Rect& window, Coord zoom = 1, double origin_x = 0,
                   double origin_y = 0);
  // Adds whole pixels of the scene to the backdrop's origin, if there is a backdrop.
  void PanBackdrop(Point by) {
    if (backdrop_)
      backdrop_->at = backdrop_->at - Point{by.x * backdrop_->zoom, by.y * backdrop_->zoom};
  }
  void RemoveBackdrop() { backdrop_.reset(); }
  const std::optional<Backdrop>& backdrop() const { return backdrop_; }

  // Whether the grids, cells and items are equal, whatever the pictures and backdrops.
  bool SameCellsAndItems(const GlyphBuffer& other) const;

 private:
  GlyphBuffer(Size grid, Size cell_size);

  // The cell's key. Its fg and bg are one and two rows' width further on.
  uint32_t* WordsAt(Point cell) { return words_.data() + 3 * grid_.width * cell.y + cell.x; }
  // Blanks a wide glyph that lies across the left side of `cell`.
  void BreakBefore(Point cell);
  // Requires cells that are inside.
  void Write(const Rect& cells, CellKey key, const Cell& style);
  void Add(GlyphItem item);
  void CutItems(const Rect& cells);

  Size grid_;
  Size cell_size_;
  std::vector<uint32_t> words_;
  std::vector<GlyphItem> items_;
  std::map<uint32_t, PaintedPicture> pictures_;
  std::optional<Backdrop> backdrop_;
};

// What a buffer's characters and sprites refer to. Both are borrowed.
struct GlyphResources {
  const CellFont* font = nullptr;
  // May be null, if there are none.
  const Images* images = nullptr;
};

}  // namespace frameproof
