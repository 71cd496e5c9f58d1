#pragma once

#include <optional>

#include "renderer/pixels/color.h"
#include "renderer/pixels/kernels.h"
#include "renderer/pixels/palette.h"
#include "renderer/pixels/surface.h"

namespace frameproof {

// A picture that sprites are cut from.
struct Sheet {
  Sheet() = default;
  // Pixels of the colour `key` become clear.
  explicit Sheet(Surface<Color> pixels, std::optional<Color> key = std::nullopt);

  Opacity OpacityOf(const Rect& region) const;

  template <typename Pixel>
  const Surface<Pixel>& Pixels() const {
    if constexpr (std::is_same_v<Pixel, Index>) {
      return indices;
    } else {
      return colors;
    }
  }

  Surface<Color> colors;
  // The same pixels in the scene's palette, with kSkip for clear. Unused if the scene has none.
  Surface<Index> indices;
  Opacity opacity = Opacity::kOpaque;
  // Rises whenever the pixels change, since a canvas may keep what it makes from them.
  int64_t version = 0;
};

// A region of a sheet, and how to draw it. It borrows the sheet and the table.
struct Sprite {
  const Sheet* sheet = nullptr;
  Rect source;
  // The opacity of the region's pixels. A later value of the enum draws the same, more slowly.
  Opacity opacity = Opacity::kTranslucent;
  // Swaps x and y, before the flips.
  bool transpose = false;
  bool flip_x = false;
  bool flip_y = false;
  // Its size on screen, if that isn't its own.
  Size stretched;
  // Its alpha fades the sprite.
  Color tint = kWhite;
  // What the tint does to the sheet's indices, unless it is white.
  const IndexTable* tinted_indices = nullptr;

  Size natural_size() const {
    return transpose ? Size{source.height, source.width} : source.size();
  }
  Size size() const { return stretched == Size{} ? natural_size() : stretched; }
  // Whether it shows the region's pixels just as they are.
  bool is_plain() const {
    return !transpose && !flip_x && !flip_y && tint == kWhite && size() == source.size();
  }
};

// Which of `from` pixels shows at `offset` when they are stretched over `to`: the one under that
// pixel's centre.
constexpr Coord Sample(Coord offset, Coord from, Coord to, bool flip) {
  if (flip) offset = to - 1 - offset;
  return from == to ? offset : (2 * offset + 1) * from / (2 * to);
}

// Writes `part` of the sprite as it looks on screen: flipped, stretched and tinted. Requires
// rows with no gap between them.
template <typename Pixel>
void MakeSpritePixels(const Sprite& sprite, const Rect& part, Rows<Pixel> out);

// Enough for the widest row, and small enough to stay in the cache.
inline constexpr Coord kScratchPixels = 16384;

// Calls draw(Rows<const Pixel>, Rect) with the finished pixels of the part of `sprite` that lands
// in `clip` when its top left is at `at`. It may do so a few rows at a time.
template <typename Pixel, typename Draw>
[[gnu::always_inline]] inline void ForSpritePixels(const Sprite& sprite, Point at, const Rect& clip,
                                                   Buffer<Pixel>& scratch, Draw draw) {
  const Rect area = Intersection(Rect::Of(at, sprite.size()), clip);
  if (area.empty() || sprite.source.empty()) return;
  const Point first = area.origin() - at;
  if (sprite.is_plain()) [[likely]] {
    return draw(sprite.sheet->Pixels<Pixel>().From(sprite.source.origin() + first), area);
  }
  scratch.Reserve(kScratchPixels);
  const Coord band = kScratchPixels / area.width;
  const Rows<Pixel> rows{scratch.data(), area.width};
  for (Coord y = 0; y < area.height; y += band) {
    const Rect piece{first.x, first.y + y, area.width, std::min(band, area.height - y)};
    MakeSpritePixels(sprite, piece, rows);
    draw(Rows<const Pixel>(rows), piece + at);
  }
}

}  // namespace frameproof
