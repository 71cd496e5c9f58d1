#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "renderer/base/limits.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/pictures/readers.h"

namespace frameproof {
namespace {

struct Header {
  Size size;
  Coord channels = 1;
  Coord brightest = 1;
  bool declares_alpha = false;
};

absl::Status Truncated() { return Invalid("the Netpbm picture is truncated or damaged"); }

void SkipSpacesAndComments(absl::string_view& text) {
  while (absl::StartsWith((text = absl::StripLeadingAsciiWhitespace(text)), "#"))
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
}

absl::string_view TakeWord(absl::string_view& text, size_t longest = absl::string_view::npos) {
  SkipSpacesAndComments(text);
  size_t end = 0;
  while (end < std::min(longest, text.size()) && !absl::ascii_isspace(text[end]) &&
         text[end] != '#')
    ++end;
  return std::exchange(text, text.substr(end)).substr(0, end);
}

// -1 if there is none.
Coord TakeNumber(absl::string_view& text, size_t longest = absl::string_view::npos) {
  uint32_t number = 0;
  return absl::SimpleAtoi(TakeWord(text, longest), &number) ? Coord{number} : -1;
}

absl::StatusOr<Header> TakeHeader(int kind, absl::string_view& file) {
  Header header;
  if (kind == 7) {
    for (absl::string_view key; (key = TakeWord(file)) != "ENDHDR";) {
      if (key.empty()) return Truncated();
      if (key == "WIDTH") header.size.width = TakeNumber(file);
      if (key == "HEIGHT") header.size.height = TakeNumber(file);
      if (key == "DEPTH") header.channels = TakeNumber(file);
      if (key == "MAXVAL") header.brightest = TakeNumber(file);
      if (key != "TUPLTYPE") continue;
      const absl::string_view type = TakeWord(file);
      if (absl::StartsWith(type, "CMYK"))
        return Invalid("a PAM in CMYK is not read; save it as RGB");
      header.declares_alpha |= absl::EndsWith(type, "_ALPHA");
    }
  } else {
    header.size = {TakeNumber(file), TakeNumber(file)};
    if (kind % 3 != 1) header.brightest = TakeNumber(file);
    if (kind % 3 == 0) header.channels = 3;
  }
  if (file.empty() || !absl::ascii_isspace(file[0]) || header.size.height < 0) return Truncated();
  file.remove_prefix(1);
  RETURN_IF_ERROR(CheckImageSize(header.size.width, header.size.height));
  RETURN_IF_ERROR(CheckRange("the depth", header.channels, 1, 4));
  RETURN_IF_ERROR(CheckRange("the brightest value", header.brightest, 1, 65535));
  return header;
}

absl::Status TakeBits(bool is_text, Size size, absl::string_view& file, Bitmap& bits) {
  if (is_text) {
    for (Coord i = 0; i < size.area(); ++i) {
      const Coord bit = TakeNumber(file, 1);
      if (bit != 0 && bit != 1) return Truncated();
      if (bit == 1) bits.Set({i % size.width, i / size.width});
    }
  } else {
    const Coord stride = CeilDiv(size.width, 8);
    bits.ReadRows(size, {Unsigned(file), stride});
    file.remove_prefix(stride * size.height);
  }
  // In a PBM, 1 is black.
  bits.Paint(kEverywhere, kFlipBits);
  return absl::OkStatus();
}

absl::Status TakeColors(bool is_text, const Header& header, Fidelity fidelity,
                        absl::string_view& file, Surface<Color>& colors) {
  const int bytes = header.brightest > 255 ? 2 : 1;
  if (!is_text && header.brightest == 255 && header.channels == 3) {
    const size_t size = 3 * header.size.area();
    // The kernel reads a little past the last pixel that it takes at once.
    const Coord most = std::max<Coord>(header.size.area() - 2, 0);
    ActiveKernels().from_samples(colors.Row(0), Unsigned(file), most, false);
    PlainKernels().from_samples(colors.Row(0) + most, Unsigned(file) + 3 * most,
                                header.size.area() - most, false);
    file.remove_prefix(size);
    return absl::OkStatus();
  }
  for (Color& color : std::span(colors.Row(0), header.size.area())) {
    std::array<uint32_t, 4> pixel{};
    for (uint32_t& narrow : std::span(pixel).first(header.channels)) {
      const Coord sample = is_text      ? TakeNumber(file)
                           : bytes == 1 ? Unsigned(file)[0]
                                        : Unsigned(file)[0] << 8 | Unsigned(file)[1];
      if (!is_text) file.remove_prefix(bytes);
      if (sample < 0 || sample > header.brightest) return Truncated();
      narrow = (255 * sample + header.brightest / 2) / header.brightest;
      if (fidelity == Fidelity::kExact && (narrow * header.brightest + 127) / 255 != sample)
        return TooDeep();
    }
    const uint32_t alpha = header.channels % 2 == 0 ? pixel[header.channels - 1] : 255;
    color = header.channels < 3 ? Stored(pixel[0], pixel[0], pixel[0], alpha)
                                : Stored(pixel[0], pixel[1], pixel[2], alpha);
  }
  return SettleAlpha(header.declares_alpha, fidelity, colors);
}

}  // namespace

absl::Status ReadNetpbm(absl::string_view file, Fidelity fidelity, Image& out) {
  const int kind = file[1] - '0';
  file.remove_prefix(2);
  ASSIGN_OR_RETURN(const Header header, TakeHeader(kind, file));
  const bool is_text = kind <= 3;
  const Coord row_bytes = kind == 4 ? CeilDiv(header.size.width, 8)
                                    : header.size.width * header.channels *
                                          (!is_text && header.brightest > 255 ? 2 : 1);
  if (std::ssize(file) < row_bytes * header.size.height) return Truncated();
  if (kind == 1 || kind == 4) {
    Bitmap& bits = out.MakeOneBit(header.size);
    bits.Reset(header.size);
    RETURN_IF_ERROR(TakeBits(is_text, header.size, file, bits));
  } else {
    RETURN_IF_ERROR(TakeColors(is_text, header, fidelity, file, out.MakeColor(header.size)));
  }
  if (is_text) SkipSpacesAndComments(file);
  // After a binary picture, one more byte may mean that the header's line ends in CR and LF, and
  // that every sample is out of place.
  if (file.empty() || file == "\n" || fidelity == Fidelity::kNearest) return absl::OkStatus();
  return Invalid(
      "more follows the Netpbm picture, which would go unchecked; save one picture to a "
      "file, in binary mode");
}

}  // namespace frameproof
