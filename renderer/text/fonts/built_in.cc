#include "renderer/text/fonts/built_in.h"

#include "renderer/formats/fonts/psf.h"

namespace frameproof {
namespace {

constexpr char kPsf6x8[] =
#include "renderer/text/fonts/font_6x8.inc"
    ;

constexpr char kPsf8x16[] =
#include "renderer/text/fonts/font_8x16.inc"
    ;

// The build made these files, so they load.
Font Load(absl::string_view psf, Coord baseline) {
  Font font = ReadPsf(psf).value();
  font.format = "built in";
  font.baseline = baseline;
  return font;
}

}  // namespace

std::span<const absl::string_view> BuiltInFontNames() {
  static constexpr absl::string_view kNames[] = {kDefaultFont, kCellFont};
  return kNames;
}

const Font* BuiltInFont(absl::string_view name) {
  if (name == kDefaultFont) {
    static const Font kFont = LoadBuiltInFont(name);
    return &kFont;
  }
  if (name == kCellFont) {
    static const Font kFont = LoadBuiltInFont(name);
    return &kFont;
  }
  return nullptr;
}

Font LoadBuiltInFont(absl::string_view name) {
  return name == kDefaultFont ? Load({kPsf6x8, sizeof(kPsf6x8) - 1}, 7)
                              : Load({kPsf8x16, sizeof(kPsf8x16) - 1}, 13);
}

}  // namespace frameproof
