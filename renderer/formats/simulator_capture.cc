#include "renderer/formats/simulator_capture.h"

#include <array>

#include "renderer/base/status.h"

namespace frameproof {

absl::Status ReduceSimulatorCapture(const SimulatorScreen& screen, Image& image) {
  const Rect area = screen.crop.value_or(image.bounds().Grown(-screen.border));
  const Coord scale = screen.scale;
  if (area.empty() || !image.bounds().Contains(area) || area.width % scale != 0 ||
      area.height % scale != 0) {
    return Invalid("the screen must be inside this ", image.size().width, "x", image.size().height,
                   " picture and a multiple of the scale, ", scale, ", but it is ", area.width, "x",
                   area.height, " at (", area.x, ", ", area.y, ")");
  }
  Image reduced;
  Surface<Color>& colors = reduced.MakeColor({area.width / scale, area.height / scale});
  // Dark, then light.
  std::array<Color, 2> seen = {kClear, kClear};
  for (Coord y = 0; y < area.height; ++y) {
    for (Coord x = 0; x < area.width; ++x) {
      const Point at = area.origin() + Point{x, y};
      const Color color = image.At(at);
      const bool light = Luminance(color) >= 128;
      if (color != kClear && seen[light] == kClear) seen[light] = color;
      if (color != kClear && (color != seen[light] || !IsOpaque(color))) {
        return Invalid("a simulator capture has one dark and one light colour, but (", at.x, ", ",
                       at.y, ") is ", HexColor(color), " and others are ", HexColor(seen[light]),
                       "; check its scale and crop");
      }
      if (color != image.At(at - Point{x % scale, y % scale})) {
        return Invalid("the ", scale, "x", scale, " block at (", at.x, ", ", at.y,
                       ") is not all one colour; check the capture's scale and crop");
      }
      colors.Row(y / scale)[x / scale] = color == kClear ? kClear : light ? kWhite : kBlack;
    }
  }
  std::optional<Image> bits = OneBit(reduced);
  image = bits ? *std::move(bits) : std::move(reduced);
  return absl::OkStatus();
}

}  // namespace frameproof
