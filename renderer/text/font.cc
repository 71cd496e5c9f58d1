#include "renderer/text/font.h"

#include <algorithm>
#include <bit>

#include "renderer/base/limits.h"
#include "renderer/base/room.h"
#include "renderer/pixels/bitmap.h"

namespace frameproof {

void Font::Reserve(size_t glyphs, size_t words) {
  const Refusable refusable;
  glyphs_.reserve(glyphs);
  words_.reserve(std::min(words + kSlackWords, kMaxWords));
}

absl::Status Font::AddGlyph(const GlyphMetrics& metrics, Point in_picture) {
  RETURN_IF_ERROR(CheckRange("a glyph's width", metrics.width, 0, kMaxGlyphSide));
  RETURN_IF_ERROR(CheckRange("a glyph's height", metrics.height, 0, kMaxGlyphSide));
  for (const Coord offset : {metrics.left, metrics.top, metrics.advance}) {
    RETURN_IF_ERROR(
        CheckRange("a glyph's offset or advance", offset, -kMaxGlyphSide, kMaxGlyphSide));
  }
  const size_t words = words_.size() + CeilDiv(metrics.width, 64) * metrics.height;
  if (words > kMaxWords || glyphs_.size() > 0x10FFFF) {
    return Invalid("the glyphs are past the limit of ", kMaxWords >> 17,
                   " MiB, or of one for each code point");
  }
  const Refusable refusable;
  glyphs_.push_back({.width = static_cast<int16_t>(metrics.width),
                     .height = static_cast<int16_t>(metrics.height),
                     .left = static_cast<int16_t>(metrics.left),
                     .top = static_cast<int16_t>(metrics.top),
                     .advance = static_cast<int16_t>(metrics.advance),
                     .first_word = static_cast<uint32_t>(words_.size() - kSlackWords),
                     .picture_x = static_cast<int32_t>(in_picture.x),
                     .picture_y = static_cast<int32_t>(in_picture.y)});
  words_.resize(words);
  return absl::OkStatus();
}

void Font::InkRows(const uint8_t* rows, Coord stride) {
  Glyph& glyph = glyphs_.back();
  uint64_t* word = words_.data() + glyph.first_word;
  uint64_t ink = 0;
  ForEachStrip({0, 0, glyph.width, glyph.height}, [&](Coord strip, uint64_t columns) {
    const Coord bytes = std::min<Coord>(8, CeilDiv(glyph.width, 8) - 8 * strip);
    for (Coord y = 0; y < glyph.height; ++y, ++word) {
      uint64_t bits = 0;
      for (Coord byte = 0; byte < bytes; ++byte) {
        bits |= uint64_t{ReverseBits(rows[y * stride + 8 * strip + byte])} << (8 * byte);
      }
      *word = bits & columns;
      ink |= *word;
    }
  });
  glyph.inked = ink != 0;
}

void Font::InkStrip(const uint64_t* rows) {
  Glyph& glyph = glyphs_.back();
  std::copy_n(rows, glyph.height, words_.data() + glyph.first_word);
  glyph.inked = std::any_of(rows, rows + glyph.height, [](uint64_t row) { return row != 0; });
}

Rect Font::InkBounds(const Glyph& glyph) const {
  Rect ink;
  for (Coord x = 0; x < glyph.width; x += 64) {
    for (Coord y = 0; y < glyph.height; ++y) {
      const uint64_t row = Strip(glyph, x / 64)[y];
      if (row == 0) continue;
      ink = Union(
          ink, Rect::Between(x + std::countr_zero(row), y, x + 64 - std::countl_zero(row), y + 1));
    }
  }
  return ink;
}

void Font::Map(char32_t character, size_t glyph) {
  const size_t page = character / kPageSize;
  if (page >= pages_.size()) pages_.resize(page + 1);
  if (pages_[page].empty()) pages_[page].assign(kPageSize, -1);
  int32_t& entry = pages_[page][character % kPageSize];
  if (entry < 0) entry = static_cast<int32_t>(glyph);
  has_lowercase_ |= character >= 'a' && character <= 'z';
}

void Font::SetKerning(char32_t first, char32_t second, Coord amount) {
  // The table may be about to double.
  NeedRoom(2 * std::ssize(kerning_) * int64_t{sizeof(*kerning_.begin())});
  kerning_[{first, second}] = amount;
}

Coord Font::Kerning(char32_t first, char32_t second) const {
  const auto found = kerning_.find(std::pair<uint32_t, uint32_t>(first, second));
  return found == kerning_.end() ? 0 : found->second;
}

void Font::MakeProportional() {
  for (Glyph& glyph : glyphs_) {
    if (glyph.advance == 0) continue;
    const Rect ink = InkBounds(glyph);
    glyph.left = static_cast<int16_t>(-ink.x);
    glyph.advance = static_cast<int16_t>(glyph.inked ? ink.width + 1 : (glyph.advance + 1) / 2);
  }
}

std::vector<char32_t> Font::Characters() const {
  std::vector<char32_t> characters;
  for (char32_t character = 0; character < pages_.size() * kPageSize; ++character) {
    if (Find(character) != nullptr) characters.push_back(character);
  }
  return characters;
}

}  // namespace frameproof
