#include "renderer/formats/fonts/freetype_font.h"

#include <freetype/freetype.h>
#include <freetype/ftbdf.h>
#include <freetype/ftfntfmt.h>
#include <freetype/ftmodapi.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/fonts/bdf.h"
#include "renderer/formats/fonts/code_page.h"
#include "renderer/formats/fonts/freetype_memory.h"
#include "renderer/formats/fonts/opentype.h"

namespace frameproof {
namespace {

constexpr absl::string_view kPcfMagic = "\1fcp";

// The characters of each of the face's glyphs that has any.
using CharactersByGlyph = std::map<FT_UInt, std::vector<char32_t>>;

absl::Status Check(FT_Error error) {
  if (error == 0) return absl::OkStatus();
  return Invalid("the font is damaged or truncated (FreeType error ", error, ")");
}

// From 64ths, to nearest.
Coord Pixels(FT_Pos length) { return FloorDiv(length + 32, 64); }

std::string FormatOf(FT_Face face) {
  if (!FT_IS_SFNT(face)) return FT_Get_Font_Format(face);
  if (!FT_IS_SCALABLE(face)) return "OpenType bitmap";
  return absl::string_view(FT_Get_Font_Format(face)) == "CFF" ? "OpenType" : "TrueType";
}

absl::Status SelectSize(FT_Face face, Coord size) {
  RETURN_IF_ERROR(CheckRange("size", size, 0, Font::kMaxGlyphSide));
  if (FT_IS_SCALABLE(face)) {
    if (size == 0) return Invalid("a scalable font needs a size in pixels");
    return Check(FT_Set_Pixel_Sizes(face, 0, size));
  }
  std::vector<Coord> sizes;
  for (const FT_Bitmap_Size& strike : std::span(face->available_sizes, face->num_fixed_sizes)) {
    sizes.push_back(Pixels(strike.y_ppem));
  }
  if (sizes.empty())
    return Invalid("the font has neither outlines nor bitmaps; it may be truncated");
  const auto found =
      size == 0 && sizes.size() == 1 ? sizes.begin() : std::ranges::find(sizes, size);
  if (found != sizes.end())
    return Check(FT_Select_Size(face, static_cast<int>(found - sizes.begin())));
  return Invalid("this bitmap font can't be scaled; choose a size from: ",
                 absl::StrJoin(sizes, ", "));
}

// For a face whose codes aren't Unicode.
absl::StatusOr<CodePage> CodePageOf(FT_Face face) {
  if (FT_IS_SFNT(face)) return Invalid("the font has no Unicode character map");
  const char* encoding = nullptr;
  const char* registry = nullptr;
  if (face->num_charmaps == 0) return Invalid("the font has no characters");
  // Generators for small displays name none, and their libraries take the codes for Unicode.
  if (FT_Get_BDF_Charset_ID(face, &encoding, &registry) != 0 || registry == nullptr)
    return CodePage();
  const std::string charset = absl::StrCat(registry, "-", encoding != nullptr ? encoding : "");
  if (std::optional<CodePage> page = FindX11CodePage(charset)) return *std::move(page);
  return Invalid("the encoding ", charset, " is not read; use the font's ISO10646-1 version");
}

absl::StatusOr<CharactersByGlyph> ListCharacters(FT_Face face) {
  CodePage page;
  if (FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0) {
    ASSIGN_OR_RETURN(page, CodePageOf(face));
    RETURN_IF_ERROR(Check(FT_Set_Charmap(face, face->charmaps[0])));
  }
  CharactersByGlyph characters;
  const FT_ULong last = page.empty() ? 0x10FFFF : page.size() - 1;
  FT_UInt glyph = 0;
  for (FT_ULong code = FT_Get_First_Char(face, &glyph); glyph != 0 && code <= last;
       code = FT_Get_Next_Char(face, code, &glyph)) {
    const char32_t character = page.empty() ? code : page[code];
    if (IsCodePoint(character)) characters[glyph].push_back(character);
  }
  return characters;
}

absl::Status AddGlyph(FT_Face face, FT_UInt index, Font& font) {
  // The automatic hinter would move the edges of a pixel font that has no hints of its own.
  RETURN_IF_ERROR(Check(FT_Load_Glyph(face, index, FT_LOAD_TARGET_MONO | FT_LOAD_NO_AUTOHINT)));
  FT_GlyphSlot slot = face->glyph;
  const FT_Bitmap& bitmap = slot->bitmap;
  // Loading gives the bitmap's size, so it can be refused before it is made.
  RETURN_IF_ERROR(
      CheckRange("its longer side", std::max(bitmap.width, bitmap.rows), 0, Font::kMaxGlyphSide));
  RETURN_IF_ERROR(Check(FT_Render_Glyph(slot, FT_RENDER_MODE_MONO)));
  const Coord advance = Pixels(slot->advance.x);
  if (bitmap.width == 0 || bitmap.rows == 0) return font.AddGlyph({.advance = advance});
  if (bitmap.pixel_mode != FT_PIXEL_MODE_MONO)
    return Invalid("its bitmap is grey or coloured, not one-bit");
  RETURN_IF_ERROR(font.AddGlyph(
      {bitmap.width, bitmap.rows, slot->bitmap_left, font.baseline - slot->bitmap_top, advance}));
  font.InkRows(bitmap.buffer, bitmap.pitch);
  return absl::OkStatus();
}

// Empty if the face has none.
std::string TableOf(FT_Face face, FT_ULong tag) {
  FT_ULong length = 0;
  if (FT_Load_Sfnt_Table(face, tag, 0, nullptr, &length) != 0) return "";
  std::string table(length, '\0');
  auto* bytes = reinterpret_cast<FT_Byte*>(table.data());
  return FT_Load_Sfnt_Table(face, tag, 0, bytes, &length) == 0 ? table : "";
}

// FreeType answers for a pair but can't list them, and trying them all would take seconds.
absl::StatusOr<GlyphKerning> ReadKernTable(FT_Face face) {
  constexpr size_t kSubtableHeader = 14;
  constexpr size_t kPairSize = 6;
  const std::string table = FT_HAS_KERNING(face) ? TableOf(face, TTAG_kern) : "";
  const auto word = [&](size_t at) -> size_t {
    return Unsigned(table)[at] << 8 | Unsigned(table)[at + 1];
  };
  GlyphKerning pairs;
  for (size_t start = 4; start + kSubtableHeader <= table.size();) {
    const bool lists_pairs = table[start + 4] == 0;
    size_t at = start + kSubtableHeader;
    const size_t end = std::min(table.size(), at + (lists_pairs ? kPairSize * word(start + 6) : 0));
    for (; at + kPairSize <= end; at += kPairSize) {
      FT_Vector kerning{};
      RETURN_IF_ERROR(
          Check(FT_Get_Kerning(face, word(at), word(at + 2), FT_KERNING_UNFITTED, &kerning)));
      pairs[{word(at), word(at + 2)}] = Pixels(kerning.x);
    }
    start = std::max(at, start + word(start + 2));
  }
  return pairs;
}

absl::StatusOr<GlyphKerning> ReadKerning(FT_Face face, const CharactersByGlyph& characters) {
  const std::string gpos = TableOf(face, TTAG_GPOS);
  if (gpos.empty()) return ReadKernTable(face);
  std::vector<uint32_t> glyphs;
  for (const auto& entry : characters) glyphs.push_back(entry.first);
  const auto to_pixels = [&](int16_t units) {
    return Pixels(FT_MulFix(units, face->size->metrics.x_scale));
  };
  ASSIGN_OR_RETURN(GlyphKerning pairs, ReadGposKerning(gpos, glyphs, to_pixels));
  if (pairs.empty()) return ReadKernTable(face);
  return pairs;
}

absl::Status AddKerning(FT_Face face, const CharactersByGlyph& characters, Font& font) {
  ASSIGN_OR_RETURN(const GlyphKerning pairs, ReadKerning(face, characters));
  int64_t count = 0;
  for (const auto& [glyphs, amount] : pairs) {
    const auto left = characters.find(glyphs.first);
    const auto right = characters.find(glyphs.second);
    if (amount == 0 || left == characters.end() || right == characters.end()) continue;
    count += std::ssize(left->second) * std::ssize(right->second);
    if (std::abs(amount) > Font::kMaxGlyphSide || count > kMaxKerningPairs) {
      return Invalid("the font's kerning is past the limit of ", kMaxKerningPairs, " pairs, or of ",
                     Font::kMaxGlyphSide, " pixels");
    }
    for (const char32_t first : left->second) {
      for (const char32_t second : right->second) font.SetKerning(first, second, amount);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Font> ReadFace(FT_Face face, Coord size) {
  RETURN_IF_ERROR(SelectSize(face, size));
  ASSIGN_OR_RETURN(const CharactersByGlyph characters, ListCharacters(face));
  Font font;
  font.format = FormatOf(face);
  const FT_Size_Metrics& metrics = face->size->metrics;
  font.baseline = Pixels(metrics.ascender);
  font.line_height = std::max(Pixels(metrics.height), font.baseline - Pixels(metrics.descender));
  RETURN_IF_ERROR(CheckRange("the line height", font.line_height, 1, 2 * Font::kMaxGlyphSide));
  for (const auto& [index, its_characters] : characters) {
    if (const absl::Status added = AddGlyph(face, index, font); !added.ok()) {
      return At(CodePointName(its_characters[0]), added);
    }
    for (const char32_t character : its_characters) font.MapNewest(character);
  }
  RETURN_IF_ERROR(AddKerning(face, characters, font));
  return font;
}

}  // namespace

bool IsFreeTypeFont(absl::string_view file) {
  const absl::string_view magic = file.substr(0, 4);
  return magic == absl::string_view("\0\1\0\0", 4) || magic == "OTTO" || magic == "true" ||
         magic == "ttcf" || magic == kPcfMagic;
}

absl::StatusOr<Font> ReadWithFreeType(absl::string_view file, Coord size) {
  if (!IsBdf(file) && !absl::StartsWith(file, kPcfMagic))
    RETURN_IF_ERROR(CheckTablesAreWhole(file));
  // A library isn't safe to share between threads, and is cheap to make. It owns its faces.
  // FT_Init_FreeType would let the variable FREETYPE_PROPERTIES change how glyphs are drawn.
  FreeTypeMemory memory;
  FT_Library library = nullptr;
  if (FT_New_Library(memory.get(), &library) != 0) throw std::bad_alloc();
  const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_Library)> owner(library, FT_Done_Library);
  FT_Add_Default_Modules(library);
  FT_Face face = nullptr;
  const absl::Status opened =
      Check(FT_New_Memory_Face(library, Unsigned(file), std::ssize(file), 0, &face));
  absl::StatusOr<Font> font = opened.ok() ? ReadFace(face, size) : opened;
  memory.ThrowIfRefused();
  return font;
}

}  // namespace frameproof
