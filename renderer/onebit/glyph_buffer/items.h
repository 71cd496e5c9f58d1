#pragma once

#include <cstdint>
#include <variant>

#include "renderer/pixels/color.h"
#include "renderer/pixels/geometry.h"

// What a glyph buffer holds besides cells. Places are in its pixels; colours' alpha is ignored.
namespace frameproof {

// Beneath the glyphs, or above them.
enum class ItemLayer : uint8_t { kUnder, kOver };

// Fills its item's clip, or inverts it at the very end if the colour's shade flips.
struct RectangleItem {
  Color color = kBlack;

  friend bool operator==(const RectangleItem&, const RectangleItem&) = default;
};

enum class SpritePaint : uint8_t {
  kImage,
  // For hosts that light their sprites. Here it is the same as kImage.
  kShaded,
  // Every drawn pixel takes the sprite's colour, whatever its brightness.
  kSolid,
  // Halfway to white.
  kDimmed,
};

// The part `source` of one of the Images, stretched onto `dest`.
struct SpriteItem {
  uint32_t image = 0;
  Rect source;
  Rect dest;
  bool flip_x = false;
  bool flip_y = false;
  uint8_t opacity = 255;
  uint8_t brightness = 255;
  SpritePaint paint = SpritePaint::kImage;
  // For kSolid.
  Color color = kBlack;

  friend bool operator==(const SpriteItem&, const SpriteItem&) = default;
};

// The part `source` of one of the buffer's painted pictures, stretched onto `dest`.
struct PictureItem {
  uint32_t picture = 0;
  Rect source;
  Rect dest;
  uint8_t brightness = 255;

  friend bool operator==(const PictureItem&, const PictureItem&) = default;
};

struct GlyphItem {
  ItemLayer layer = ItemLayer::kUnder;
  // The part that shows. It is never empty, and lies inside the buffer and the shape's `dest`.
  Rect clip;
  std::variant<RectangleItem, SpriteItem, PictureItem> shape;

  friend bool operator==(const GlyphItem&, const GlyphItem&) = default;
};

}  // namespace frameproof
