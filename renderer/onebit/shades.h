#pragma once

#include "renderer/pixels/brush.h"
#include "renderer/pixels/color.h"

namespace frameproof {

// How a colour looks in one bit.
struct Shade {
  Pattern pattern;
  // Glyphs get a white edge.
  bool edged = false;
  // Rectangles invert what is beneath them.
  bool flips = false;

  friend bool operator==(const Shade&, const Shade&) = default;
};

// What a colour is being used for.
enum class Use : uint8_t { kBackground, kGlyph, kShape };

// Turns colours into shades, ignoring alpha. Methods may run concurrently.
class Shades {
 public:
  virtual ~Shades() = default;

  virtual Shade Of(Color color, Use use) const = 0;
  // For a pixel of a sheet. Unless overridden, the dither of its light.
  virtual Pattern OfPicture(Color color) const;
};

// A colour's brightness from 0 to 255, rounded to nearest, where Luminance rounds down.
constexpr uint32_t Light(Color color) { return (WeightedLight(color) + 128) >> 8; }

// Eight exact colours stand for eight inks. Any other is black or white.
class InkShades final : public Shades {
 public:
  static constexpr Color kWhite = 0xFFFFFFFF;
  static constexpr Color kBlack = 0xFF000000;
  static constexpr Color kBlackEdged = 0xFF010101;
  static constexpr Color kGrey = 0xFF808080;
  static constexpr Color kDots = 0xFFE0E0E0;
  static constexpr Color kDiagonals = 0xFFC0C0C0;
  static constexpr Color kDashes = 0xFF404040;
  static constexpr Color kInvert = 0xFFFF00FF;

  Shade Of(Color color, Use use) const override;
};

}  // namespace frameproof
