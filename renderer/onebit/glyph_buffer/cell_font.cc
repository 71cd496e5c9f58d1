#include "renderer/onebit/glyph_buffer/cell_font.h"

#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"

namespace frameproof {
namespace {

// Takes in box drawing, blocks and the game symbols.
constexpr CellKey kCommonCharacters = 0x2700;

// Some formats trim a glyph to its ink, and leave only the advance to tell its width.
bool TakesTwoCells(const Glyph& glyph) {
  return glyph.width == 2 * CellFont::kWidth || glyph.advance == 2 * CellFont::kWidth;
}

// Each cell starts on a cache line, and has room for its edge.
Coord PitchFor(Coord height) { return CeilDiv(height + 2, 8) * 8; }

uint64_t* Cleared(Buffer<uint64_t>& buffer, size_t words) {
  buffer.Reserve(words);
  std::fill_n(buffer.data(), words, 0);
  return buffer.data();
}

}  // namespace

absl::StatusOr<CellFont> CellFont::Create(const Font& font) {
  RETURN_IF_ERROR(CheckRange("the font's line height", font.line_height, 1, kMaxCellSide));
  CellFont result;
  result.font_ = &font;
  result.cell_size_ = {1, font.line_height};

  const std::vector<char32_t> characters = font.Characters();
  const Coord pitch = PitchFor(font.line_height);
  size_t words = pitch + GlyphRun::kSlackWords;
  for (const char32_t character : characters)
    words += TakesTwoCells(*font.Find(character)) ? 2 * pitch : pitch;
  if (2 * words > Font::kMaxWords) {
    return Invalid("the font's cells are past the limit of ", Font::kMaxWords >> 17, " MiB");
  }
  Cleared(result.atlas_, words);
  auto used = static_cast<uint32_t>(pitch);
  for (const char32_t character : characters) RETURN_IF_ERROR(result.Add(character, used));

  uint64_t* edges = Cleared(result.edge_atlas_, words);
  for (uint32_t row = 0; row < used; ++row) AddEdge(result.atlas()[row], 1, edges + row);

  // A space draws nothing, whatever the font has for it.
  result.starts_[' '] = kBlank;
  result.starts_.erase(' ' | kFirstHalf);
  result.missing_ = result.Search('?');
  for (CellKey key = 0; key < kCommonCharacters; ++key)
    result.common_.push_back(result.Search(key));
  return result;
}

absl::Status CellFont::Add(char32_t character, uint32_t& used) {
  const Glyph& glyph = *font_->Find(character);
  const bool wide = TakesTwoCells(glyph);
  const Rect box{0, 0, wide ? 2 * kWidth : kWidth, height()};
  if (const Coord width = std::max(glyph.width, glyph.advance); width > box.width) {
    return Invalid(CodePointName(character), " is ", width,
                   " pixels wide; a glyph buffer's font has glyphs of at most 8, or of exactly 16");
  }
  const auto pitch = static_cast<uint32_t>(PitchFor(height()));
  Coord right = glyph.advance;
  for (Coord y = 0; y < glyph.height; ++y) {
    for (Coord x = 0; x < glyph.width; ++x) {
      if (!font_->InkAt(glyph, {x, y})) continue;
      const Point at{glyph.left + x, glyph.top + y};
      if (!box.Contains(at)) {
        return Invalid(CodePointName(character), " has ink at (", at.x, ", ", at.y,
                       "), outside its ", box.width, "x", box.height, " cell");
      }
      atlas_.data()[used + at.x / kWidth * pitch + at.y] |= uint64_t{1} << (at.x % kWidth);
      right = std::max(right, at.x + 1);
    }
  }
  cell_size_.width = std::max(cell_size_.width, wide ? kWidth : right);
  starts_[wide ? character | kFirstHalf : character] = used;
  if (wide) starts_[character | kSecondHalf] = used += pitch;
  used += pitch;
  return absl::OkStatus();
}

bool CellFont::Has(CellKey key) const {
  return starts_.contains(key) || starts_.contains(CharacterOf(key));
}

uint32_t CellFont::Search(CellKey key) const {
  if (const auto found = starts_.find(key); found != starts_.end()) return found->second;
  if ((key & kSecondHalf) != 0) return kBlank;
  return (key & kFirstHalf) != 0 ? Search(CharacterOf(key)) : missing_;
}

void CellFont::Starts(const CellKey* keys, Coord count, uint32_t* out) const {
  const uint32_t* common = common_.data();
#pragma GCC unroll 4
  for (Coord i = 0; i < count; ++i) {
    if (keys[i] < kCommonCharacters) [[likely]] {
      out[i] = common[keys[i]];
    } else {
      out[i] = Search(keys[i]);
    }
  }
}

}  // namespace frameproof
