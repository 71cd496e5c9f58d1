#include "renderer/base/limits.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/pictures/readers.h"

namespace frameproof {

absl::Status ReadTga(absl::string_view file, Fidelity fidelity, Image& out) {
  constexpr size_t kHeaderBytes = 18;
  constexpr int kTrueColor = 2;
  constexpr int kGrey = 3;
  constexpr int kInRuns = 8;
  constexpr Coord kLongestRun = 128;
  absl::Status truncated = Invalid("the TGA is truncated or damaged");
  if (file.size() < kHeaderBytes) return truncated;
  const uint8_t* const header = Unsigned(file);
  const int kind = header[2] & ~kInRuns;
  const int depth = header[16];
  if (header[1] != 0 || (kind == kGrey ? depth != 8 : kind != kTrueColor || depth < 24) ||
      depth % 8 != 0 || depth > 32) {
    return Invalid("a TGA is read only in 8-bit grey, or with 24 or 32 bits; save it as a PNG");
  }
  const Size size{LittleEndian(file, 12, 2), LittleEndian(file, 14, 2)};
  RETURN_IF_ERROR(CheckImageSize(size.width, size.height));
  if (size.area() > kLongestRun * std::ssize(file)) return truncated;
  const bool leftwards = (header[17] & 0x10) != 0;
  const bool downwards = (header[17] & 0x20) != 0;
  Surface<Color>& colors = out.MakeColor(size);
  size_t at = kHeaderBytes + header[0];
  Coord left_in_packet = (header[2] & kInRuns) != 0 ? 0 : size.area();
  bool repeats = false;
  for (Point to; to.y < size.height;
       to = to.x + 1 < size.width ? to + Point{1, 0} : Point{0, to.y + 1}) {
    if (left_in_packet == 0 && at < file.size()) {
      repeats = header[at] >= kLongestRun;
      left_in_packet = header[at++] % kLongestRun + 1;
    }
    if (at + depth / 8 > file.size()) return truncated;
    const uint8_t* const pixel = header + at;
    if (--left_in_packet == 0 || !repeats) at += depth / 8;
    colors.Row(downwards ? to.y
                         : size.height - 1 - to.y)[leftwards ? size.width - 1 - to.x : to.x] =
        depth == 8 ? Rgba(pixel[0], pixel[0], pixel[0])
                   : Stored(pixel[2], pixel[1], pixel[0], depth == 32 ? pixel[3] : 255);
  }
  if (fidelity == Fidelity::kExact &&
      file.find(file.substr(0, kHeaderBytes), at) != absl::string_view::npos)
    return FollowedByAnother();
  const int alpha_bits = header[17] & 0x0F;
  return SettleAlpha(alpha_bits > 0, fidelity, colors);
}

}  // namespace frameproof
