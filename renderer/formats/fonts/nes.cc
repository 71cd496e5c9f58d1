#include "renderer/formats/fonts/nes.h"

#include <array>

#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/fonts/cell.h"
#include "renderer/text/glyph_choice.h"

namespace frameproof {
namespace {

constexpr Rect kTile{0, 0, 8, 8};

absl::Status AppendGlyph(const ChosenGlyph& choice, NesFont& out) {
  RETURN_IF_ERROR(CheckRange("its advance", choice.advance, 0, 255));
  std::array<uint8_t, kTile.height> rows{};
  if (const Glyph* glyph = choice.glyph; glyph != nullptr && glyph->inked) {
    const Rect ink = choice.font->InkBounds(*glyph) + Point{glyph->left, glyph->top};
    if (!kTile.Contains(ink)) {
      return Invalid("its ink is ", ink.width, "x", ink.height, " at (", ink.x, ", ", ink.y,
                     "), and a NES glyph must fit in 8x8");
    }
    ForEachInkPixel(*choice.font, *glyph, {}, [&](Point at) { rows[at.y] |= 1 << at.x; });
  }
  out.glyphs.append(rows.begin(), rows.end());
  out.widths += static_cast<char>(choice.advance);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> WriteNesStrip(const Image& image) {
  if (image.size() != kNesStripSize) {
    return Invalid("a NES strip is 256x24, not ", image.size().width, "x", image.size().height);
  }
  std::string strip;
  for (Coord y = 0; y < kNesStripSize.height; ++y) {
    unsigned byte = 0;
    for (Coord x = 0; x < kNesStripSize.width; ++x) {
      const Color color = image.At({x, y});
      if (color != kWhite && color != kBlack) {
        return Invalid("a NES strip is black and white, and (", x, ", ", y, ") is #",
                       HexColor(color));
      }
      byte = byte >> 1 | (color == kWhite ? 0x80 : 0);
      if (x % 8 == 7) strip += static_cast<char>(byte);
    }
  }
  return strip;
}

std::string NesTileTable() {
  std::string table;
  for (int tile = 0; tile < 256; ++tile) {
    // Two planes of eight rows. The console shows a row's highest bit on the left.
    table.append(kTile.height, static_cast<char>(ReverseBits(tile)));
    table.append(kTile.height, '\0');
  }
  return table;
}

absl::StatusOr<NesFont> WriteNesFont(const Font& font) {
  std::string characters;
  for (int character = 32; character < 128; ++character) characters += static_cast<char>(character);
  std::vector<ChosenGlyph> chosen;
  std::vector<char32_t> missing;
  ChooseGlyphs(characters, std::array{&font}, chosen, missing);
  NesFont out;
  for (const ChosenGlyph& choice : chosen) {
    RETURN_IF_ERROR(At(CodePointName(choice.character), AppendGlyph(choice, out)));
  }
  return out;
}

}  // namespace frameproof
