#include "renderer/formats/fonts/unifont.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "absl/strings/ascii.h"
#include "renderer/base/status.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/pixels/brush.h"

namespace frameproof {
namespace {

constexpr Coord kHeight = 16;
constexpr Coord kBaseline = 14;
constexpr uint8_t kNotDigit = 0x10;

// Each digit's four pixels, with the leftmost in the lowest bit.
constexpr std::array<uint8_t, 256> kPixelsOfDigit = [] {
  std::array<uint8_t, 256> table{};
  table.fill(kNotDigit);
  for (int value = 0; value < 16; ++value) {
    for (const char* digits : {"0123456789ABCDEF", "0123456789abcdef"}) {
      table[static_cast<uint8_t>(digits[value])] = ReverseBits(value << 4);
    }
  }
  return table;
}();

// Removes lines up to the next glyph's, counting them in `number`. Empty at the end.
absl::string_view TakeGlyphLine(absl::string_view& file, size_t& number) {
  while (!file.empty()) {
    const size_t end = std::min(file.find('\n'), file.size() - 1) + 1;
    const absl::string_view line = absl::StripAsciiWhitespace(file.substr(0, end));
    file.remove_prefix(end);
    ++number;
    if (!line.empty() && line[0] != '#') return line;
  }
  return {};
}

// Returns false if any character isn't a digit.
bool DecodeRows(absl::string_view digits, std::array<uint64_t, kHeight>& rows) {
  const size_t width = digits.size() / kHeight * 4;
  const uint8_t* next = Unsigned(digits);
  unsigned seen = 0;
  for (uint64_t& row : rows) {
    uint64_t bits = 0;
    for (size_t x = 0; x < width; x += 8, next += 2) {
      const unsigned left = kPixelsOfDigit[next[0]];
      const unsigned right = kPixelsOfDigit[next[1]];
      seen |= left | right;
      bits |= uint64_t{left | right << 4} << x;
    }
    row = bits;
  }
  return (seen & kNotDigit) == 0;
}

absl::Status AddLine(absl::string_view line, Font& font) {
  uint32_t character = 0;
  const auto [colon, error] = std::from_chars(line.begin(), line.end(), character, 16);
  if (error != std::errc() || colon == line.end() || *colon != ':' || character > 0x10FFFF) {
    return Invalid("a line is a hexadecimal code point up to 10FFFF, a colon and a bitmap");
  }
  const absl::string_view digits = line.substr(colon + 1 - line.begin());
  if (digits.empty() || digits.size() % 32 != 0 || digits.size() > 128) {
    return Invalid(CodePointName(character), " has ", digits.size(),
                   " digits, not 32, 64, 96 or 128");
  }
  std::array<uint64_t, kHeight> rows;
  if (!DecodeRows(digits, rows)) {
    return Invalid("the bitmap of ", CodePointName(character), " is not hexadecimal");
  }
  if (font.Find(character) != nullptr) return Invalid(CodePointName(character), " is drawn twice");
  const Coord width = std::ssize(digits) / 4;
  RETURN_IF_ERROR(font.AddGlyph({width, kHeight, 0, 0, width}));
  font.InkStrip(rows.data());
  // Unifont's sample files have pictures for the surrogates.
  if (IsCodePoint(character)) font.MapNewest(character);
  return absl::OkStatus();
}

}  // namespace

bool IsUnifont(absl::string_view file) {
  file = WithoutByteOrderMark(file);
  size_t number = 0;
  const absl::string_view line = TakeGlyphLine(file, number);
  const size_t colon = line.find_first_not_of("0123456789ABCDEFabcdef");
  return colon >= 2 && colon <= 8 && line[colon] == ':';
}

absl::StatusOr<Font> ReadUnifont(absl::string_view name, absl::string_view file) {
  constexpr size_t kShortestLine = 4 + 1 + 32 + 1;
  file = WithoutByteOrderMark(file);
  Font font;
  font.format = "Unifont hex";
  font.line_height = kHeight;
  font.baseline = kBaseline;
  font.Reserve(file.size() / kShortestLine, file.size() / kShortestLine * kHeight);
  size_t number = 0;
  for (absl::string_view line; !(line = TakeGlyphLine(file, number)).empty();) {
    if (const absl::Status added = AddLine(line, font); !added.ok()) {
      return At(absl::StrCat(name, ":", number), added);
    }
  }
  return font;
}

}  // namespace frameproof
