#include "renderer/onebit/shades.h"

#include "renderer/onebit/patterns.h"

namespace frameproof {

Pattern Shades::OfPicture(Color color) const { return patterns::Dithered(Light(color)); }

Shade InkShades::Of(Color color, Use /*use*/) const {
  switch (color | kBlack) {
    case kBlackEdged:
      return {.pattern = patterns::kBlack, .edged = true};
    case kGrey:
      return {patterns::kDither50};
    case kDots:
      return {patterns::kDots};
    case kDiagonals:
      return {patterns::kDiagonalDown};
    case kDashes:
      return {patterns::kChecker2};
    case kInvert:
      return {.pattern = patterns::kBlack, .flips = true};
    default:
      const bool light = 299 * Red(color) + 587 * Green(color) + 114 * Blue(color) >= 128000;
      return {light ? patterns::kWhite : patterns::kBlack};
  }
}

}  // namespace frameproof
