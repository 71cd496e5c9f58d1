#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "renderer/pixels/sprite.h"

namespace frameproof {

struct GlyphMetrics {
  Coord width = 0;
  Coord height = 0;
  // From the pen, which is at the top of the line.
  Coord left = 0;
  Coord top = 0;
  Coord advance = 0;
};

struct Glyph {
  int16_t width;
  int16_t height;
  int16_t left;
  int16_t top;
  int16_t advance;
  bool inked = false;
  uint32_t first_word;
  // Where its cell is in the font's picture, if the font has one.
  int32_t picture_x = 0;
  int32_t picture_y = 0;
};

// A bitmap font, whatever file it came from. Const methods may run concurrently.
class Font {
 public:
  static constexpr Coord kMaxGlyphSide = 1024;
  // 256 MiB of coverage.
  static constexpr size_t kMaxWords = size_t{1} << 25;

  // What the file was, for people.
  std::string format;
  // What was odd about it, if anything.
  std::string warning;
  Coord line_height = 0;
  // From the top of the line. Fallback fonts are aligned by it.
  Coord baseline = 0;
  // Added to every advance.
  Coord tracking = 0;
  // The picture that the glyphs were cut from, for drawing them in their own colours.
  std::optional<Sheet> picture;

  // Saves copying, for a reader that knows about how much is coming.
  void Reserve(size_t glyphs, size_t words);
  // Appends a glyph without ink. Refuses one past the limits above.
  absl::Status AddGlyph(const GlyphMetrics& metrics, Point in_picture = {});
  // Each inks the newest glyph: where inked(x, y) says so, or from rows of `stride` bytes whose
  // leftmost pixel is the highest bit.
  template <typename Inked>
  void InkPixels(Inked inked);
  void InkRows(const uint8_t* rows, Coord stride);
  // The same from words, as Strip gives them. Requires at most 64 columns, and no bits past them.
  void InkStrip(const uint64_t* rows);

  // Makes `character` draw that glyph, unless it already has one.
  void Map(char32_t character, size_t glyph);
  void MapNewest(char32_t character) { Map(character, glyphs_.size() - 1); }
  void SetKerning(char32_t first, char32_t second, Coord amount);

  // Trims each glyph to its ink, and advances by that and one more column. Marks that don't
  // advance stay where they are.
  void MakeProportional();

  std::span<const Glyph> glyphs() const { return glyphs_; }
  const Glyph* Find(char32_t character) const {
    const size_t page = character / kPageSize;
    if (page >= pages_.size() || pages_[page].empty()) return nullptr;
    const int32_t glyph = pages_[page][character % kPageSize];
    return glyph < 0 ? nullptr : &glyphs_[glyph];
  }
  // Every character that has a glyph, in order.
  std::vector<char32_t> Characters() const;
  bool has_lowercase() const { return has_lowercase_; }
  // A space with ink suggests an atlas that lost its blank cell, and so draws each letter as its
  // neighbour.
  bool HasInkedSpace() const { return Find(' ') != nullptr && Find(' ')->inked; }

  size_t kerning_count() const { return kerning_.size(); }
  Coord Kerning(char32_t first, char32_t second) const;

  // The rows of the glyph's columns 64 * strip and on, with the leftmost in the lowest bit.
  const uint64_t* Strip(const Glyph& glyph, Coord strip) const {
    return words_.data() + glyph.first_word + strip * glyph.height;
  }
  bool InkAt(const Glyph& glyph, Point at) const {
    return Rect{0, 0, glyph.width, glyph.height}.Contains(at) &&
           (Strip(glyph, at.x / 64)[at.y] >> (at.x % 64) & 1) != 0;
  }
  // The smallest rectangle around the glyph's ink, from its bitmap's top left.
  Rect InkBounds(const Glyph& glyph) const;
  size_t word_count() const { return words_.size(); }

 private:
  static constexpr size_t kPageSize = 256;
  // Kernels read a whole vector past a glyph's last row.
  static constexpr size_t kSlackWords = 8;

  std::vector<Glyph> glyphs_;
  std::vector<uint64_t> words_ = std::vector<uint64_t>(kSlackWords);
  std::vector<std::vector<int32_t>> pages_;
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, Coord> kerning_;
  bool has_lowercase_ = false;
};

// A glyph on screen, with its bitmap's top left at `at`.
struct ShownGlyph {
  const Font* font;
  const Glyph* glyph;
  char32_t character;
  Point at;
  Coord scale;
};

template <typename Inked>
void Font::InkPixels(Inked inked) {
  Glyph& glyph = glyphs_.back();
  for (Coord y = 0; y < glyph.height; ++y) {
    for (Coord x = 0; x < glyph.width; ++x) {
      if (!inked(x, y)) continue;
      words_[glyph.first_word + x / 64 * glyph.height + y] |= uint64_t{1} << (x % 64);
      glyph.inked = true;
    }
  }
}

}  // namespace frameproof
