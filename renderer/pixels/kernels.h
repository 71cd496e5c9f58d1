#pragma once

#include <cstdint>
#include <span>
#include <type_traits>

#include "absl/strings/string_view.h"
#include "renderer/pixels/brush.h"
#include "renderer/pixels/color.h"
#include "renderer/pixels/palette.h"
#include "renderer/pixels/surface.h"

// The inner loops. kernels_plain.cc defines what each one means, and kernels_vector.cc must give
// the same bits. Arguments are already clipped, and point into a Buffer, whose slack a kernel may
// read and rewrite unchanged.
namespace frameproof {

// The value of a sprite's pixel that isn't drawn.
template <typename Pixel>
inline constexpr Pixel kKey = std::is_same_v<Pixel, Index> ? kSkip : kClear;

// The cheapest blit that draws some pixels exactly.
enum class Opacity : uint8_t { kOpaque, kKeyed, kTranslucent };

// A column of words, one a row: 64 bits that start `shift` bits into `low` and run on into `high`.
// Only the bits in `keep` count.
struct BitColumn {
  const uint64_t* low = nullptr;
  const uint64_t* high = nullptr;
  int shift = 0;
  uint64_t keep = ~uint64_t{0};

  uint64_t operator[](Coord y) const {
    return (low[y] >> shift | high[y] << 1 << (63 - shift)) & keep;
  }
};

// Where one bit for each pixel goes: pixel (x, y) is bit x % 64 of first[x / 64 * pitch + y].
struct BitColumns {
  uint64_t* first = nullptr;
  Coord pitch = 0;
};

// Bits that are laid out likewise, with their top left at `at`.
struct PlacedBits {
  const uint64_t* first = nullptr;
  Coord pitch = 0;
  Point at;

  // The 64 columns from (x, y) on.
  BitColumn Column(Coord x, Coord y) const {
    const uint64_t* const low = first + ((x - at.x) >> 6) * pitch + (y - at.y);
    return {low, low + pitch, static_cast<int>((x - at.x) & 63)};
  }
};

// A shape of at most 64 columns, one word a row, with its top left at (x, y).
struct BitStrip {
  const uint64_t* rows;
  int32_t x;
  int32_t y;
  int32_t width;
  int32_t height;

  Rect bounds() const { return {x, y, width, height}; }
};

// Shapes of one size side by side, each in a pattern of its own: a row of cells.
struct GlyphRun {
  // Kernels may read this many words past a shape's last row.
  static constexpr Coord kSlackWords = 16;

  // Shape i is one word a row from atlas[starts[i]] on, with no bit set past `width`.
  const uint64_t* atlas = nullptr;
  const uint32_t* starts = nullptr;
  const Pattern* patterns = nullptr;
  Coord count = 0;
  // The top left of the first.
  Point at;
  Coord advance = 0;
  // At most 64.
  Coord width = 0;
};

template <typename Pixel>
struct PixelKernels {
  void (*fill)(Rows<Pixel> surface, std::span<const Rect> areas, Pixel value);
  // Sets the pixels whose bit is set. Requires size.width <= 64.
  void (*fill_masked)(Rows<Pixel> to, const BitColumn& mask, Size size, Pixel value);
  void (*copy)(Rows<Pixel> to, Rows<const Pixel> from, Size size);
  // Copies tiles side by side. Tile i's top left is starts[i] pixels after from.first.
  void (*copy_tiles)(Rows<Pixel> to, Rows<const Pixel> from, std::span<const uint32_t> starts,
                     Size tile);
  // Skips kKey<Pixel>.
  void (*copy_keyed)(Rows<Pixel> to, Rows<const Pixel> from, Size size);
  void (*mirror)(Pixel* to, const Pixel* from, Coord count);
  // Writes whole words: set where the pixels differ, clear past size.width.
  void (*differ)(Rows<const Pixel> a, Rows<const Pixel> b, Size size, BitColumns out);
};

struct Kernels {
  absl::string_view name;
  PixelKernels<Index> indices;
  PixelKernels<Color> colors;

  void (*blend)(Rows<Color> to, Rows<const Color> from, Size size);
  // The same, but requires `to` to be opaque.
  void (*blend_on_opaque)(Rows<Color> to, Rows<const Color> from, Size size);
  Opacity (*opacity)(Rows<const Color> from, Size size);
  // An index that is not in the palette gives no certain colour.
  void (*expand)(Color* to, const Index* from, Coord count, const Palette& palette);
  // These three may work in place.
  void (*tint)(Color* to, const Color* from, Coord count, Color tint);
  void (*swap_bytes)(Color* to, const Color* from, Coord count);
  void (*look_up)(Index* to, const Index* from, Coord count, const IndexTable& table);
  Index (*largest)(const Index* from, Coord count);
  // Two indices a byte, the first in the high half. Both take a count of bytes.
  void (*pack_nibbles)(uint8_t* to, const Index* from, Coord count);
  void (*unpack_nibbles)(Index* to, const uint8_t* from, Coord count);
  void (*reverse_bits)(uint8_t* bytes, Coord count);
  // Between colours and PNG's samples: R, G, B, and A if `alpha`. Writing subtracts the samples
  // of `above`, unless it is null.
  void (*from_samples)(Color* to, const uint8_t* from, Coord count, bool alpha);
  void (*to_samples)(uint8_t* to, const Color* from, const Color* above, Coord count, bool alpha);
  // Undoes PNG's filters on rows of size.width bytes, in pixels of `step` bytes: 1, 3 or 4. The
  // byte before a row names its filter, from 0 to 4. The row above the first is done already.
  void (*unfilter)(Rows<uint8_t> rows, Size size, int step, Buffer<Color>& scratch);
  // Applies one of filters 1 to 4. Returns the sum of the results' distances from 0.
  int64_t (*filter)(uint8_t* to, const uint8_t* row, const uint8_t* above, Coord count, int step,
                    int filter);
  // The Luminance of each colour, on a scale of 0 to levels - 1. Clear counts as white.
  void (*grey_levels)(Index* to, const Color* from, Coord count, int levels);

  void (*fill_bits)(BitColumns to, const Rect& area, Brush brush);
  // Paints the words of `rows` rows, of which the first is screen row `top`, through `mask`.
  void (*paint_bits)(uint64_t* to, const BitColumn& mask, Coord top, Coord rows, Brush brush);
  // Within `area`, copies the bits of `from` that are set in `mask`. Both must reach 64 columns and
  // 8 rows beyond it on every side. The pitch of `to` is a multiple of 8.
  void (*copy_bits)(BitColumns to, const Rect& area, const PlacedBits& from,
                    const PlacedBits& mask);
  // ORs the strips in, moved by `offset`. They land wholly inside.
  void (*or_strips)(BitColumns to, std::span<const BitStrip> strips, Point offset);
  // Paints the shapes in order. `clip` lies inside the bitmap, and inside the shapes' rows.
  void (*paint_glyphs)(BitColumns to, const GlyphRun& run, const Rect& clip);
  int64_t (*count_bits)(const uint64_t* a, const uint64_t* b, uint64_t keep, Coord rows);
  // Draws a row of up to 64 pixels, from bit `x` of `*to`. `pattern_rows` gives each index's
  // row of pattern; kSkip, and pixels outside `screen`, are left alone.
  void (*paint_indices)(uint64_t* to, Rows<const Index> from, Size size, int x, Coord top,
                        std::span<const IndexTable, 8> pattern_rows, Pattern screen);

  template <typename Pixel>
  const PixelKernels<Pixel>& For() const {
    if constexpr (std::is_same_v<Pixel, Index>) {
      return indices;
    } else {
      return colors;
    }
  }
};

const Kernels& PlainKernels();

// Every set that this processor can run, fastest first. The plain one is last.
std::span<const Kernels* const> SupportedKernels();

namespace internal {
extern const Kernels* active_kernels;
}

// The fastest set, or the one that the FRAMEPROOF_KERNELS environment variable names.
inline const Kernels& ActiveKernels() { return *internal::active_kernels; }

// For tests and benchmarks. Not safe while another thread draws.
void UseKernels(const Kernels& kernels);

}  // namespace frameproof
