#include <array>

#include "absl/strings/match.h"
#include "renderer/base/limits.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/pictures/readers.h"

namespace frameproof {
namespace {

using Pixel = std::array<uint8_t, 4>;

enum Op : uint8_t { kIndex, kSmallStep, kLumaStep, kRun, kRgb = 0xFE, kRgba = 0xFF };

constexpr size_t kHeaderBytes = 14;
constexpr Coord kLongestRun = 62;
constexpr absl::string_view kEnd("\0\0\0\0\0\0\0\1", 8);

void Step(Pixel& pixel, int red, int green, int blue) {
  pixel = {static_cast<uint8_t>(pixel[0] + red), static_cast<uint8_t>(pixel[1] + green),
           static_cast<uint8_t>(pixel[2] + blue), pixel[3]};
}

}  // namespace

absl::Status ReadQoi(absl::string_view file, Fidelity fidelity, Image& out) {
  absl::Status truncated = Invalid("the QOI is truncated or damaged");
  if (file.size() < kHeaderBytes + kEnd.size() || !absl::EndsWith(file, kEnd)) return truncated;
  const Size size{BigEndian(file, 4), BigEndian(file, 8)};
  RETURN_IF_ERROR(CheckImageSize(size.width, size.height));
  if (size.area() > kLongestRun * std::ssize(file)) return truncated;
  // An operation may run into the end marker, but no further.
  const uint8_t* in = Unsigned(file) + kHeaderBytes;
  const uint8_t* const end = Unsigned(file) + file.size() - kEnd.size();
  Surface<Color>& colors = out.MakeColor(size);
  Color* to = colors.Row(0);
  Pixel pixel{0, 0, 0, 255};
  std::array<Pixel, 64> seen{};
  Coord left = size.area();
  while (left > 0 && in < end) {
    const int op = *in++;
    const int low = op & 63;
    Coord count = 1;
    if (op >= kRgb) {
      const int channels = op == kRgb ? 3 : 4;
      std::copy_n(std::exchange(in, in + channels), channels, pixel.begin());
    } else if (op >> 6 == kIndex) {
      pixel = seen[low];
    } else if (op >> 6 == kSmallStep) {
      Step(pixel, (low >> 4) - 2, (low >> 2 & 3) - 2, (low & 3) - 2);
    } else if (op >> 6 == kLumaStep) {
      const int others = *in++;
      Step(pixel, low - 40 + (others >> 4), low - 32, low - 40 + (others & 15));
    } else {
      count = low + 1;
    }
    if (count > left) return truncated;
    seen[(3 * pixel[0] + 5 * pixel[1] + 7 * pixel[2] + 11 * pixel[3]) % seen.size()] = pixel;
    to = std::fill_n(to, count, Stored(pixel[0], pixel[1], pixel[2], pixel[3]));
    left -= count;
  }
  if (left > 0 || in != end) return truncated;
  const bool declares_alpha = file[12] == 4;
  return SettleAlpha(declares_alpha, fidelity, colors);
}

}  // namespace frameproof
