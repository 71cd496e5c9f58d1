#include "renderer/formats/palette_file.h"

#include <array>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/status.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/png/png_chunks.h"
#include "renderer/formats/png/png_reader.h"

namespace frameproof {
namespace {

using Colors = std::vector<Color>;

absl::StatusOr<Colors> ReadPngColors(absl::string_view file) {
  Image image;
  RETURN_IF_ERROR(ReadPng(file, Fidelity::kNearest, image));
  const Surface<Color> pixels = ColorsOf(image);
  absl::flat_hash_set<Color> colors(pixels.Row(0), pixels.Row(pixels.height()));
  colors.erase(kClear);
  return Colors(colors.begin(), colors.end());
}

// Aseprite adds a fourth number, for alpha, after a line "Channels: RGBA", or in JASC with no
// notice.
std::optional<Color> ParseGimpColor(absl::string_view line, size_t channels, bool jasc) {
  const std::vector<absl::string_view> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (jasc && words.size() > 3) channels = 4;
  std::array<uint32_t, 4> values = {0, 0, 0, 255};
  for (size_t i = 0; i < channels; ++i) {
    if (i >= words.size() || !absl::SimpleAtoi(words[i], &values[i]) || values[i] > 255)
      return std::nullopt;
  }
  return Rgba(values[0], values[1], values[2], values[3]);
}

absl::StatusOr<Colors> ReadTextColors(absl::string_view name, absl::string_view file) {
  const std::vector<absl::string_view> lines = TextLines(file);
  if (!IsUtf8(lines[0]))
    return Invalid(name, ": this is not UTF-8; save the file in that encoding");
  // After its three lines of heading, a JASC palette reads as GIMP's does.
  const bool jasc = lines[0] == "JASC-PAL";
  const bool gimp = jasc || lines[0] == "GIMP Palette";
  size_t channels = 3;
  Colors colors;
  for (size_t i = jasc ? 3 : gimp ? 1 : 0; i < lines.size(); ++i) {
    const absl::string_view line = absl::StripLeadingAsciiWhitespace(lines[i]);
    if (line == "Channels: RGBA") channels = 4;
    const auto starts = [&](absl::string_view start) { return absl::StartsWith(line, start); };
    if (line.empty() ||
        (gimp && (starts("#") || starts("Name:") || starts("Columns:") || starts("Channels:")))) {
      continue;
    }
    const std::optional<Color> color =
        gimp ? ParseGimpColor(line, channels, jasc) : ParseHexColor(absl::StripPrefix(line, "#"));
    if (!color) {
      return Invalid(name, ":", i + 1, ": expected a colour, as ",
                     gimp ? "three numbers from 0 to 255" : "RRGGBB");
    }
    colors.push_back(*color);
  }
  return colors;
}

}  // namespace

absl::StatusOr<Colors> ReadPaletteFile(absl::string_view name, absl::string_view file) {
  const bool picture =
      absl::StartsWith(file, kPngSignature) || absl::StartsWith(file, kGitLfsPointerStart);
  ASSIGN_OR_RETURN(Colors colors,
                   picture ? At(name, ReadPngColors(file)) : ReadTextColors(name, file));
  if (colors.empty()) return Invalid(name, ": the palette has no colours");
  return colors;
}

}  // namespace frameproof
