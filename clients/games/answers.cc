#include "clients/games/answers.h"

#include <array>
#include <bit>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/unicode.h"
#include "renderer/base/words.h"
#include "renderer/formats/frame_file.h"

namespace frameproof {
namespace {

constexpr size_t kLongestLine = 4096;
constexpr size_t kLongestQuoted = 60;
// A large picture is put in order a band at a time, while that is still in the cache.
constexpr size_t kBandPixels = 32 << 10;

// In memory, a Color is then B, G, R and A.
static_assert(std::endian::native == std::endian::little);

absl::Status Unexpected(absl::string_view line, absl::string_view expected) {
  return Invalid("the game sent ", Quoted(Printable(line.substr(0, kLongestQuoted))),
                 line.size() > kLongestQuoted ? "..." : "", " in place of ", expected);
}

// Makes Colors of four-byte pixels.
void PutInOrder(std::span<Color> pixels, bool red_first, bool has_alpha) {
  const Color padding = has_alpha ? 0 : kBlack;
  if (red_first) {
    for (Color& pixel : pixels)
      pixel = (pixel & 0xFF00FF00) | (pixel >> 16 & 0xFF) | (pixel & 0xFF) << 16 | padding;
  } else if (!has_alpha) {
    for (Color& pixel : pixels) pixel |= padding;
  }
  if (!has_alpha) return;
  for (Color& pixel : pixels) pixel = Alpha(pixel) == 0 ? kClear : pixel;
}

// Games round at whole and half pixels, so 0.9999999999999999 must not become 1.
Coord OnSameSide(Coord millionths, double exact) {
  if (millionths % (Camera::kPixel / 2) != 0) return millionths;
  const double rounded = static_cast<double>(millionths) / Camera::kPixel;
  return millionths + (exact > rounded) - (exact < rounded);
}

}  // namespace

absl::StatusOr<std::string> AnswerReader::ReadLine() {
  size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos) {
    if (unread_.size() > kLongestLine) return Unexpected(unread_, "a line of at most 4,096 bytes");
    // Little is read at once, since the pixels that follow go straight to their picture.
    std::array<char, 128> more{};
    ASSIGN_OR_RETURN(const size_t count, read_(more.data(), more.size()));
    unread_.append(more.data(), count);
  }
  std::string line(absl::StripTrailingAsciiWhitespace(absl::string_view(unread_).substr(0, end)));
  unread_.erase(0, end + 1);
  if (absl::string_view text = line; absl::ConsumePrefix(&text, "error")) {
    return Invalid("the game says: ", Printable(absl::StripLeadingAsciiWhitespace(text)));
  }
  return line;
}

absl::Status AnswerReader::ReadBytes(void* out, size_t size) {
  char* const bytes = static_cast<char*>(out);
  size_t done = unread_.copy(bytes, size);
  unread_.erase(0, done);
  while (done < size) {
    ASSIGN_OR_RETURN(const size_t count, read_(bytes + done, size - done));
    done += count;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> AnswerReader::ReadGreeting(absl::string_view key) {
  ASSIGN_OR_RETURN(std::string line, ReadLine());
  const std::vector<absl::string_view> words = absl::StrSplit(line, ' ', absl::SkipEmpty());
  if (words.size() != 3 || words[0] != "frameproof")
    return Unexpected(line, "\"frameproof 1 KEY\"");
  if (words[1] != "1") {
    return Invalid("the game speaks version ", Printable(words[1].substr(0, kLongestQuoted)),
                   " of the protocol, and Frameproof speaks version 1");
  }
  if (words[2] != key) return Invalid("the game's key is not the one in FRAMEPROOF_GAME_KEY");
  std::vector<std::string> layers;
  while (true) {
    ASSIGN_OR_RETURN(line, ReadLine());
    if (line == "ready") return layers;
    absl::string_view name = line;
    if (!absl::ConsumePrefix(&name, "layer ") || !IsUtf8(name))
      return Unexpected(line, "\"layer NAME\" or \"ready\"");
    if (std::ranges::count(layers, name) > 0)
      return Invalid("the game lists the layer ", Quoted(Printable(name)), " twice");
    layers.emplace_back(name);
    if (std::ssize(layers) > limits::kLayers)
      return Invalid("the game lists more layers than the limit of ", limits::kLayers);
  }
}

absl::StatusOr<Camera> AnswerReader::ReadPicture(bool opaque, Image& out) {
  ASSIGN_OR_RETURN(const std::string line, ReadLine());
  const std::vector<absl::string_view> words = absl::StrSplit(line, ' ', absl::SkipEmpty());
  Size size;
  double x = 0;
  double y = 0;
  if (words.size() != 6 || words[0] != "pixels" || !absl::SimpleAtoi(words[1], &size.width) ||
      !absl::SimpleAtoi(words[2], &size.height) || !absl::SimpleAtod(words[4], &x) ||
      !absl::SimpleAtod(words[5], &y)) {
    return Unexpected(line,
                      "\"pixels WIDTH HEIGHT FORMAT X Y\"; if those are pixels, its last picture "
                      "was not of the size that it gave");
  }
  RETURN_IF_ERROR(At("the game's picture", CheckImageSize(size.width, size.height)));
  const std::optional<Camera> camera = Camera::Near(x, y);
  if (!camera) return Unexpected(line, "a camera within the limit of 2^30");

  const absl::string_view format = words[3];
  if (format == "rgba" || format == "bgra" || format == "rgbx" || format == "bgrx") {
    std::span<Color> rest(out.MakeColor(size).Row(0), size.area());
    while (!rest.empty()) {
      const std::span<Color> band = rest.first(std::min(rest.size(), kBandPixels));
      RETURN_IF_ERROR(ReadBytes(band.data(), band.size_bytes()));
      PutInOrder(band, format[0] == 'r', format[3] == 'a' && !opaque);
      rest = rest.subspan(band.size());
    }
  } else if (format == "rgb") {
    packed_.resize(3 * size.area());
    RETURN_IF_ERROR(ReadBytes(packed_.data(), packed_.size()));
    Color* const pixels = out.MakeColor(size).Row(0);
    for (Coord i = 0; i < size.area(); ++i)
      pixels[i] = Rgba(packed_[3 * i], packed_[3 * i + 1], packed_[3 * i + 2]);
  } else if (format == "bits" || format == "playdate") {
    const Coord stride = format == "bits" ? CeilDiv(size.width, 8) : kPlaydateRowBytes;
    if (8 * stride < size.width) return Unexpected(line, "a width that rows of 52 bytes can hold");
    packed_.resize(stride * size.height);
    RETURN_IF_ERROR(ReadBytes(packed_.data(), packed_.size()));
    out.MakeOneBit(size).ReadRows(size, {packed_.data(), stride});
  } else {
    return Unexpected(format, "a format: rgba, bgra, rgbx, bgrx, rgb, bits or playdate");
  }
  return Camera{OnSameSide(camera->x, x), OnSameSide(camera->y, y)};
}

}  // namespace frameproof
