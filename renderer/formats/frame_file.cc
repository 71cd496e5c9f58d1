#include "renderer/formats/frame_file.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "renderer/base/status.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/picture_file.h"
#include "renderer/formats/png/png_chunks.h"

namespace frameproof {
namespace {

// Those of a raw frame, or of the Playdate's reply to `screen` over USB. Empty for any other file.
absl::string_view RawPixels(absl::string_view file) {
  constexpr size_t kPacked = kPlaydateScreen.area() / 8;
  if (file.size() == kPacked || file.size() == kPlaydateRowBytes * kPlaydateScreen.height)
    return file;
  // The command's echo may come first. The marker is known in both spellings.
  for (const absl::string_view marker : {"~screen:\n", "screen~:\n"}) {
    const size_t found = file.substr(0, 64).find(marker);
    if (found == absl::string_view::npos) continue;
    const absl::string_view rest = file.substr(found + marker.size());
    if (rest.size() >= kPacked && absl::StripAsciiWhitespace(rest.substr(kPacked)).empty())
      return rest.substr(0, kPacked);
  }
  return {};
}

}  // namespace

absl::StatusOr<std::string> WritePlaydateFrame(const Image& image) {
  if (image.size() != kPlaydateScreen) {
    return Invalid("a raw Playdate frame is 400x240, not ", image.size().width, "x",
                   image.size().height);
  }
  if (image.format() != Image::Format::kOneBit) {
    const std::optional<Image> bits = OneBit(image);
    if (bits) return WritePlaydateFrame(*bits);
    return Invalid("a raw Playdate frame holds only black and white, and this has other colours");
  }
  std::string frame(kPlaydateRowBytes * kPlaydateScreen.height, '\xFF');
  image.bits().WriteRows({reinterpret_cast<uint8_t*>(frame.data()), kPlaydateRowBytes});
  return frame;
}

absl::Status ReadFrame(absl::string_view name, absl::string_view file, Fidelity fidelity,
                       Image& out) {
  const PictureFormat* const signed_as = FormatWithSignature(file);
  const absl::string_view raw = RawPixels(file);
  if (FormatWithExtension(name) != nullptr || signed_as != nullptr) {
    absl::Status status = ReadPicture(name, file, fidelity, out);
    // A raw frame's first pixels may happen to spell a short signature.
    if (status.ok() || raw.empty() || FormatWithExtension(name) != nullptr ||
        absl::StartsWith(file, kPngSignature))
      return status;
  }
  if (raw.empty()) {
    return Invalid(
        "this is not a PNG, BMP, Netpbm or QOI picture, and a raw Playdate frame has "
        "12480 or 12000 bytes, not ",
        file.size());
  }
  out.MakeOneBit(kPlaydateScreen)
      .ReadRows(kPlaydateScreen, {Unsigned(raw), std::ssize(raw) / kPlaydateScreen.height});
  return absl::OkStatus();
}

}  // namespace frameproof
