#include "renderer/text/fonts/built_in.h"

#include "renderer/formats/fonts/psf.h"

namespace frameproof {
namespace {

constexpr char kPsf6x8[] =
#include "renderer/text/fonts/font_6x8.inc"
    ;

// The build made these files, so they load.
Font Load(absl::string_view psf, Coord baseline) {
  Font font = ReadPsf(psf).value();
  font.format = "built in";
  font.baseline = baseline;
  return font;
}

}  // namespace

const Font* BuiltInFont(absl::string_view name) {
  if (name == kDefaultFont) {
    static const Font kFont = Load({kPsf6x8, sizeof(kPsf6x8) - 1}, 7);
    return &kFont;
  }
  return nullptr;
}

}  // namespace frameproof
