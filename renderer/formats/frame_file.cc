#include "renderer/formats/frame_file.h"

#include "absl/strings/match.h"
#include "renderer/base/status.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/png/png_chunks.h"

namespace frameproof {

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
  if (absl::StartsWith(file, kPngSignature) || absl::EndsWithIgnoreCase(name, ".png") ||
      absl::StartsWith(file, kGitLfsPointerStart)) {
    return ReadPng(file, fidelity, out);
  }
  for (const Coord stride : {kPlaydateRowBytes, kPlaydateScreen.width / 8}) {
    if (std::ssize(file) != stride * kPlaydateScreen.height) continue;
    out.MakeOneBit(kPlaydateScreen).ReadRows(kPlaydateScreen, {Unsigned(file), stride});
    return absl::OkStatus();
  }
  return Invalid("this is not a PNG, and a raw Playdate frame has 12480 or 12000 bytes, not ",
                 file.size());
}

}  // namespace frameproof
