#include "renderer/formats/pictures/readers.h"

namespace frameproof {

absl::Status SettleAlpha(bool is_declared, Fidelity fidelity, Surface<Color>& colors) {
  const std::span pixels(colors.Row(0), colors.Row(colors.height()));
  const bool is_padding =
      !is_declared && std::ranges::all_of(pixels, [](Color color) { return Alpha(color) == 0; });
  Color hidden = 0;
  for (Color& color : pixels) {
    if (is_padding) color |= kBlack;
    if (Alpha(color) == 0) hidden |= std::exchange(color, kClear);
  }
  if (is_declared || hidden == 0 || fidelity != Fidelity::kExact) return absl::OkStatus();
  return Invalid(
      "the file doesn't say whether each pixel's last sample is alpha or padding, and as alpha it "
      "would hide colours; save it without that sample, or as a PNG");
}

}  // namespace frameproof
