#include "renderer/onebit/glyph_buffer/glyph_buffer.h"

#include <utf8proc.h>

#include <cmath>

#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"

namespace frameproof {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

char32_t Storable(char32_t character) {
  return IsCodePoint(character) && character != kContinuation ? character : kReplacement;
}

bool IsNoBreakSpace(char32_t character) {
  return character == 0xA0 || character == 0x2007 || character == 0x202F;
}

bool IsWide(char32_t character, const CellFont* font) {
  return utf8proc_charwidth(static_cast<int32_t>(character)) == 2 ||
         (font != nullptr && font->IsWide(character));
}

Coord BackdropOffset(double origin, Coord zoom) {
  constexpr auto kLimit = static_cast<double>(limits::kCoordinate);
  if (std::isnan(origin)) return 0;
  return std::llround(-std::clamp(origin, -kLimit, kLimit) * static_cast<double>(zoom));
}

}  // namespace

GlyphBuffer::GlyphBuffer(Size grid, Size cell_size)
    : grid_(grid), cell_size_(cell_size), words_(3 * grid.area()) {
  Write(Rect::Of(grid), ' ', {});
}

absl::StatusOr<GlyphBuffer> GlyphBuffer::Create(Size grid, Size cell_size) {
  RETURN_IF_ERROR(CheckRange("the cell width", cell_size.width, 1, kMaxCellSide));
  RETURN_IF_ERROR(CheckRange("the cell height", cell_size.height, 1, kMaxCellSide));
  RETURN_IF_ERROR(CheckRange("columns", grid.width, 1, limits::kImageSide / cell_size.width));
  RETURN_IF_ERROR(CheckRange("rows", grid.height, 1, limits::kImageSide / cell_size.height));
  RETURN_IF_ERROR(CheckRange("the number of cells", grid.area(), 1, kMaxCells));
  RETURN_IF_ERROR(CheckImageSize(grid.width * cell_size.width, grid.height * cell_size.height));
  return GlyphBuffer(grid, cell_size);
}

Cell GlyphBuffer::At(Point cell) const {
  if (!Rect::Of(grid_).Contains(cell)) return {};
  const auto [keys, fg, bg] = row(cell.y);
  return {(keys[cell.x] & kSecondHalf) != 0 ? kContinuation : CharacterOf(keys[cell.x]), fg[cell.x],
          bg[cell.x] | kBlack, !IsOpaque(bg[cell.x])};
}

void GlyphBuffer::BreakBefore(Point cell) {
  if (cell.x >= grid_.width) return;
  if (CellKey* key = WordsAt(cell); (*key & kSecondHalf) != 0) key[-1] = key[0] = ' ';
}

void GlyphBuffer::Write(const Rect& cells, CellKey key, const Cell& style) {
  const Color bg = style.see_through ? style.bg & ~kBlack : style.bg | kBlack;
  for (Coord y = cells.y; y < cells.bottom(); ++y) {
    BreakBefore({cells.x, y});
    BreakBefore({cells.right(), y});
    uint32_t* words = WordsAt({cells.x, y});
    std::fill_n(words, cells.width, key);
    std::fill_n(words + grid_.width, cells.width, style.fg | kBlack);
    std::fill_n(words + 2 * grid_.width, cells.width, bg);
  }
}

void GlyphBuffer::Set(Point at, const Cell& cell) {
  Write(Intersection(Rect::Of(at, {1, 1}), Rect::Of(grid_)), Storable(cell.character), cell);
}

Point GlyphBuffer::Print(Point at, absl::string_view text, const Cell& style,
                         const CellFont* font) {
  Point pen = at;
  while (!text.empty()) {
    char32_t character = Storable(TakeCodePoint(text));
    if (character == '\n') {
      pen = {at.x, pen.y + 1};
      continue;
    }
    if (IsNoBreakSpace(character)) character = ' ';
    const Rect cells = Rect::Of(pen, {IsWide(character, font) ? 2 : 1, 1});
    if (Rect::Of(grid_).Contains(cells)) {
      Write(cells, character, style);
      if (cells.width == 2) {
        WordsAt(pen)[0] |= kFirstHalf;
        WordsAt(pen)[1] |= kSecondHalf;
      }
    }
    pen.x = cells.right();
  }
  return pen;
}

void GlyphBuffer::Fill(const Rect& cells, const Cell& cell) {
  const Rect inside = Intersection(cells, Rect::Of(grid_));
  Write(inside, Storable(cell.character), cell);
  CutItems(inside);
}

void GlyphBuffer::Blit(const GlyphBuffer& from, const Rect& cells, Point to) {
  if (&from == this) return Blit(GlyphBuffer(from), cells, to);
  const Point move = to - cells.origin();
  const Rect area = Intersection(Intersection(cells, Rect::Of(from.grid_)) + move, Rect::Of(grid_));
  for (Coord y = area.y; y < area.bottom(); ++y) {
    BreakBefore({area.x, y});
    BreakBefore({area.right(), y});
    const uint32_t* source = from.row(y - move.y).keys + (area.x - move.x);
    uint32_t* words = WordsAt({area.x, y});
    for (Coord plane = 0; plane < 3; ++plane) {
      std::copy_n(source + plane * from.grid_.width, area.width, words + plane * grid_.width);
    }
    // Halves whose other half was left behind.
    if ((words[0] & kSecondHalf) != 0) words[0] = ' ';
    if ((words[area.width - 1] & kFirstHalf) != 0) words[area.width - 1] = ' ';
  }
  CutItems(area);
}

void GlyphBuffer::Add(GlyphItem item) {
  item.clip = Intersection(item.clip, bounds());
  if (!item.clip.empty()) items_.push_back(item);
}

void GlyphBuffer::AddRectangle(ItemLayer layer, const Rect& area, Color color) {
  Add({layer, area, RectangleItem{color}});
}

void GlyphBuffer::AddSprite(ItemLayer layer, const SpriteItem& sprite, const Rect& clip) {
  if (!sprite.source.empty()) Add({layer, Intersection(clip, sprite.dest), sprite});
}

void GlyphBuffer::AddPicture(ItemLayer layer, const PictureItem& picture, const Rect& clip) {
  if (!picture.source.empty()) Add({layer, Intersection(clip, picture.dest), picture});
}

void GlyphBuffer::CutItems(const Rect& cells) {
  const Rect area = PixelsOf(cells);
  if (std::ranges::none_of(items_, [&](const GlyphItem& item) { return Overlap(item.clip, area); }))
    return;
  for (const GlyphItem& item : std::exchange(items_, {})) {
    const Rect& all = item.clip;
    const Rect hole = Intersection(all, area);
    if (hole.empty()) {
      items_.push_back(item);
      continue;
    }
    for (const Rect& piece : {Rect::Between(all.x, all.y, all.right(), hole.y),
                              Rect::Between(all.x, hole.y, hole.x, hole.bottom()),
                              Rect::Between(hole.right(), hole.y, all.right(), hole.bottom()),
                              Rect::Between(all.x, hole.bottom(), all.right(), all.bottom())}) {
      Add({item.layer, piece, item.shape});
    }
  }
}

const PaintedPicture* GlyphBuffer::FindPicture(uint32_t id) const {
  const auto found = pictures_.find(id);
  return found == pictures_.end() ? nullptr : &found->second;
}

void GlyphBuffer::SetBackdrop(GlyphBuffer scene, const Rect& window, Coord zoom, double origin_x,
                              double origin_y) {
  zoom = std::clamp<Coord>(zoom, 1, Backdrop::kMaxZoom);
  // Never drawn, and so not worth keeping alive.
  scene.backdrop_.reset();
  scene.pictures_.clear();
  const Rect pixels = PixelsOf(window);
  backdrop_ = Backdrop{
      std::make_shared<const GlyphBuffer>(std::move(scene)), Intersection(pixels, bounds()),
      pixels.origin() + Point{BackdropOffset(origin_x, zoom), BackdropOffset(origin_y, zoom)},
      zoom};
}

bool GlyphBuffer::SameCellsAndItems(const GlyphBuffer& other) const {
  return grid_ == other.grid_ && cell_size_ == other.cell_size_ && words_ == other.words_ &&
         items_ == other.items_;
}

}  // namespace frameproof
