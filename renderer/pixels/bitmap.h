#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "renderer/pixels/brush.h"
#include "renderer/pixels/buffer.h"
#include "renderer/pixels/geometry.h"
#include "renderer/pixels/kernels.h"

namespace frameproof {

// One bit for each pixel: a one-bit frame (set is white), a stamp, a diff, or a text's coverage.
//
// It is stored in strips 64 pixels wide, each a run of one word a row with the leftmost pixel in
// the lowest bit. So one vector instruction shifts and paints up to eight rows of a glyph, at any
// x. Bits past the width are always clear. Every method clips its arguments.
class Bitmap {
 public:
  Bitmap() = default;
  explicit Bitmap(Size size) { Reset(size); }

  // Gives it a size and clears it. Allocates only to grow.
  void Reset(Size size);
  void CopyFrom(const Bitmap& other);

  Size size() const { return size_; }
  Rect bounds() const { return Rect::Of(size_); }
  Coord strip_count() const { return CeilDiv(size_.width, 64); }
  uint64_t* Strip(Coord strip) { return words_.data() + strip * pitch_; }
  const uint64_t* Strip(Coord strip) const { return words_.data() + strip * pitch_; }
  BitColumns From(Coord strip, Coord y) { return {Strip(strip) + y, pitch_}; }

  PlacedBits PlacedAt(Point at) const { return {words_.data(), pitch_, at}; }
  // The 64 columns that start at `at`. Those outside the bitmap hold junk, for the caller to mask.
  // Requires at.y to be inside.
  BitColumn Column(Point at) const;

  // False outside.
  bool At(Point at) const {
    return bounds().Contains(at) && (Strip(at.x >> 6)[at.y] >> (at.x & 63) & 1) != 0;
  }
  void Set(Point at) {
    if (bounds().Contains(at)) Strip(at.x >> 6)[at.y] |= uint64_t{1} << (at.x & 63);
  }

  void Paint(const Rect& area, Brush brush);
  // Paints where `mask`, with its top left at `at`, is set. `mask` must be another bitmap.
  void Paint(const Bitmap& mask, Point at, const Rect& clip, Brush brush);
  void Paint(const Bitmap& mask, Brush brush) { Paint(mask, {}, kEverywhere, brush); }
  // Clears the pixels that are clear in `mask`. Requires equal sizes.
  void Keep(const Bitmap& mask);

  bool AnyInRow(Coord y) const;
  int64_t Count(const Rect& area = kEverywhere) const { return CountCommon(*this, area); }
  // The pixels set in both. Requires equal sizes.
  int64_t CountCommon(const Bitmap& other, const Rect& area = kEverywhere) const;
  // The smallest rectangle around the set pixels.
  Rect SetBounds() const;
  // The first set pixel, in reading order.
  std::optional<Point> First() const;

  // Calls visit(Point) for each set pixel, strip by strip.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (Coord strip = 0; strip < strip_count(); ++strip) {
      for (Coord y = 0; y < size_.height; ++y) {
        for (uint64_t bits = Strip(strip)[y]; bits != 0; bits &= bits - 1) {
          visit(Point{64 * strip + __builtin_ctzll(bits), y});
        }
      }
    }
  }

  // Rows of bytes with the leftmost pixel in the highest bit, as files and devices keep them.
  // Bits past the width are written clear and ignored on reading.
  void WriteRows(Rows<uint8_t> to) const;
  void ReadRows(Size size, Rows<const uint8_t> from);

 private:
  Size size_;
  Coord pitch_ = 0;
  Buffer<uint64_t> words_;
};

// The bits of a strip that lie in the columns of `area`.
constexpr uint64_t ColumnBits(const Rect& area, Coord strip) {
  const Coord first = std::max<Coord>(area.x - 64 * strip, 0);
  const Coord last = std::min<Coord>(area.right() - 64 * strip, 64) - 1;
  return ~uint64_t{0} << first & ~uint64_t{0} >> (63 - last);
}

// Calls visit(strip, bits) for each strip that `area` touches. Requires area.x >= 0.
template <typename Visit>
void ForEachStrip(const Rect& area, Visit visit) {
  if (area.empty()) return;
  for (Coord strip = area.x >> 6; 64 * strip < area.right(); ++strip) {
    visit(strip, ColumnBits(area, strip));
  }
}

// Makes `out` a copy of `mask` in which every set pixel also sets its eight neighbours.
void Dilate(const Bitmap& mask, Bitmap& scratch, Bitmap& out);

// Makes `out` the part `window` of `mask` enlarged `scale` times.
void Enlarge(const Bitmap& mask, Coord scale, const Rect& window, Bitmap& out);

}  // namespace frameproof
