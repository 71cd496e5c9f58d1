#include "renderer/pixels/color.h"

#include <charconv>

#include "absl/strings/str_format.h"

namespace frameproof {

std::optional<Color> ParseHexColor(absl::string_view digits) {
  if (digits.size() != 6 && digits.size() != 8) return std::nullopt;
  uint32_t value = 0;
  if (std::from_chars(digits.begin(), digits.end(), value, 16).ptr != digits.end()) {
    return std::nullopt;
  }
  if (digits.size() == 6) return kBlack | value;
  return Rgba(value >> 24, value >> 16 & 0xFF, value >> 8 & 0xFF, value & 0xFF);
}

std::string HexColor(Color color) {
  const Color rgb = color & 0xFFFFFF;
  return IsOpaque(color) ? absl::StrFormat("%06X", rgb)
                         : absl::StrFormat("%06X%02X", rgb, Alpha(color));
}

}  // namespace frameproof
