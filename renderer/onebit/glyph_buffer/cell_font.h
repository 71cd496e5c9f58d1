#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "renderer/onebit/glyph_buffer/cell.h"
#include "renderer/text/font.h"

namespace frameproof {

// ORs in `rows` rows of `bits` grown by a pixel all round, from the pixel above and to their left.
inline void AddEdge(uint64_t bits, Coord rows, uint64_t* out) {
  for (Coord y = 0; y < rows + 2; ++y) out[y] |= bits | bits << 1 | bits << 2;
}

// A font cut into an atlas of equal cells, for glyph buffers. Const methods may run concurrently.
class CellFont {
 public:
  // The width of an atlas cell. A wide glyph takes two.
  static constexpr Coord kWidth = 8;
  // Where the cell without ink starts.
  static constexpr uint32_t kBlank = 0;

  // Borrows `font`. Refuses it unless every glyph is at most 8 pixels wide or exactly 16, and keeps
  // its ink within a line of at most kMaxCellSide pixels.
  static absl::StatusOr<CellFont> Create(const Font& font);

  const Font& font() const { return *font_; }
  // The smallest cell in which its glyphs don't overlap.
  Size cell_size() const { return cell_size_; }
  Coord height() const { return cell_size_.height; }
  // Around all that a cell of size `cell` may draw, edges aside.
  Size Box(Size cell) const {
    return {std::max(cell.width, kWidth), std::max(cell.height, height())};
  }

  bool IsWide(char32_t character) const { return starts_.contains(character | kFirstHalf); }
  // Whether the cell shows its own character, rather than '?' or nothing in its place.
  bool Has(CellKey key) const;

  // One word a row, with the leftmost pixel in the lowest bit.
  const uint64_t* atlas() const { return atlas_.data(); }
  // The same glyphs grown by a pixel all round, and so starting one pixel up and to the left.
  const uint64_t* edge_atlas() const { return edge_atlas_.data(); }
  // Where in either atlas the cell's glyph starts.
  uint32_t Start(CellKey key) const { return key < common_.size() ? common_[key] : Search(key); }
  void Starts(const CellKey* keys, Coord count, uint32_t* out) const;

 private:
  CellFont() = default;

  absl::Status Add(char32_t character, uint32_t& used);
  uint32_t Search(CellKey key) const;

  const Font* font_ = nullptr;
  Size cell_size_;
  Buffer<uint64_t> atlas_;
  Buffer<uint64_t> edge_atlas_;
  absl::flat_hash_map<CellKey, uint32_t> starts_;
  uint32_t missing_ = kBlank;
  // Search's answers for the first characters.
  std::vector<uint32_t> common_;
};

}  // namespace frameproof
