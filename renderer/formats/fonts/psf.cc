#include "renderer/formats/fonts/psf.h"

#include "absl/strings/match.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/fonts/cell.h"

namespace frameproof {
namespace {

constexpr absl::string_view kMagic1 = "\x36\x04";
constexpr absl::string_view kMagic2 = "\x72\xB5\x4A\x86";
constexpr uint32_t kHeaderSize2 = 32;

// Table entries that aren't characters.
constexpr char32_t kStartSequence = 0xFFFFFFFE;
constexpr char32_t kEndGlyph = 0xFFFFFFFD;

struct Header {
  int version;
  int64_t size;
  int64_t count;
  int64_t glyph_bytes;
  Size cell;
  bool has_table;
};

absl::StatusOr<Header> ReadHeader(absl::string_view file) {
  const bool first_version = absl::StartsWith(file, kMagic1);
  if (file.size() < (first_version ? 4 : kHeaderSize2))
    return Invalid("the PSF header is truncated");
  if (first_version) {
    const uint8_t mode = Unsigned(file)[2];
    const uint8_t height = Unsigned(file)[3];
    return Header{1, 4, (mode & 1) != 0 ? 512 : 256, height, {8, height}, (mode & 6) != 0};
  }
  if (LittleEndian(file, 4) != 0 || LittleEndian(file, 8) < kHeaderSize2) {
    return Invalid("the PSF2 header has an unknown version or size");
  }
  return Header{2,
                LittleEndian(file, 8),
                LittleEndian(file, 16),
                LittleEndian(file, 20),
                {LittleEndian(file, 28), LittleEndian(file, 24)},
                (LittleEndian(file, 12) & 1) != 0};
}

// Removes one entry from `table`. Gives kNotUtf8 at its end, or for a malformed entry.
char32_t TakeEntry(absl::string_view& table, int version) {
  const size_t unit = version == 1 ? 2 : 1;
  if (table.size() < unit) return kNotUtf8;
  const uint32_t value = LittleEndian(table, 0, static_cast<int>(unit));
  const uint32_t end = version == 1 ? 0xFFFF : 0xFF;
  if (version == 2 && value < end - 1) return TakeCodePoint(table);
  table.remove_prefix(unit);
  return value == end ? kEndGlyph : value == end - 1 ? kStartSequence : value;
}

absl::Status ReadTable(absl::string_view table, const Header& header, Font& font) {
  for (int64_t glyph = 0; glyph < header.count; ++glyph) {
    // A sequence's members are not characters of their own.
    bool in_sequences = false;
    for (char32_t entry = 0; (entry = TakeEntry(table, header.version)) != kEndGlyph;) {
      if (entry == kNotUtf8) {
        return Invalid("the PSF's Unicode table is truncated or damaged at glyph ", glyph);
      }
      in_sequences |= entry == kStartSequence;
      if (!in_sequences && IsCodePoint(entry)) font.Map(entry, glyph);
    }
  }
  return absl::OkStatus();
}

}  // namespace

bool IsPsf(absl::string_view file) {
  return absl::StartsWith(file, kMagic1) || absl::StartsWith(file, kMagic2);
}

absl::StatusOr<Font> ReadPsf(absl::string_view file) {
  ASSIGN_OR_RETURN(const Header header, ReadHeader(file));
  const Size cell = header.cell;
  RETURN_IF_ERROR(CheckRange("the PSF's glyph width", cell.width, 1, Font::kMaxGlyphSide));
  RETURN_IF_ERROR(CheckRange("the PSF's glyph height", cell.height, 1, Font::kMaxGlyphSide));
  const Coord stride = CeilDiv(cell.width, 8);
  if (header.glyph_bytes != stride * cell.height) {
    return Invalid("the PSF gives ", header.glyph_bytes, " bytes for each glyph, but ", cell.width,
                   "x", cell.height, " takes ", stride * cell.height);
  }
  const int64_t table_start = header.size + header.count * header.glyph_bytes;
  if (table_start > std::ssize(file)) {
    return Invalid("the PSF is truncated: its ", header.count, " glyphs need ", table_start,
                   " bytes, and it has ", file.size());
  }

  Font font;
  font.format = absl::StrCat("PSF", header.version);
  font.line_height = font.baseline = cell.height;
  for (int64_t glyph = 0; glyph < header.count; ++glyph) {
    RETURN_IF_ERROR(font.AddGlyph({cell.width, cell.height, 0, 0, cell.width}));
    font.InkRows(Unsigned(file) + header.size + glyph * header.glyph_bytes, stride);
    if (!header.has_table && IsCodePoint(glyph)) font.MapNewest(glyph);
  }
  if (header.has_table) RETURN_IF_ERROR(ReadTable(file.substr(table_start), header, font));
  return font;
}

absl::Status CheckFitsPsf2(const Font& font) {
  const Size cell = CellOf(font);
  RETURN_IF_ERROR(CheckCell(cell));
  const int64_t glyph_bytes = CeilDiv(cell.width, 8) * cell.height;
  // In the table, each glyph has a terminator and each character at most four bytes.
  return CheckRange("the PSF's size in bytes",
                    kHeaderSize2 + (glyph_bytes + 1) * std::ssize(font.glyphs()) +
                        4 * std::ssize(font.Characters()),
                    0, limits::kFileBytes);
}

std::string WritePsf2(const Font& font) {
  const Rect cell = CellAroundPen(font);
  const Coord stride = CeilDiv(cell.width, 8);
  std::string file(kMagic2);
  for (const int64_t field :
       std::initializer_list<int64_t>{0, kHeaderSize2, 1, std::ssize(font.glyphs()),
                                      stride * cell.height, cell.height, cell.width}) {
    AppendLittleEndian(file, field);
  }
  for (const Glyph& glyph : font.glyphs()) {
    const size_t start = file.size();
    file.append(stride * cell.height, '\0');
    ForEachInkPixel(font, glyph, -cell.origin(), [&](Point at) {
      char& byte = file[start + at.y * stride + at.x / 8];
      byte = static_cast<char>(byte | 0x80 >> at.x % 8);
    });
  }
  std::vector<std::string> characters(font.glyphs().size());
  for (const char32_t character : font.Characters()) {
    characters[font.Find(character) - font.glyphs().data()] += ToUtf8(character);
  }
  for (const std::string& entry : characters) absl::StrAppend(&file, entry, "\xFF");
  return file;
}

}  // namespace frameproof
