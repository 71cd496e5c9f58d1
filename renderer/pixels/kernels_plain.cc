// The reference: one pixel at a time. It also serves processors without vector support.

#include <bit>

#include "renderer/pixels/kernels.h"

namespace frameproof {
namespace {

template <typename Visit>
void ForEachPixel(Size size, Visit visit) {
  for (Coord y = 0; y < size.height; ++y) {
    for (Coord x = 0; x < size.width; ++x) visit(x, y);
  }
}

template <typename Pixel>
void Fill(Rows<Pixel> surface, std::span<const Rect> areas, Pixel value) {
  for (const Rect& area : areas) {
    ForEachPixel(area.size(), [&](Coord x, Coord y) { surface[area.y + y][area.x + x] = value; });
  }
}

template <typename Pixel>
void FillMasked(Rows<Pixel> to, const BitColumn& mask, Size size, Pixel value) {
  ForEachPixel(size, [&](Coord x, Coord y) {
    if (mask[y] >> x & 1) to[y][x] = value;
  });
}

template <typename Pixel>
void Copy(Rows<Pixel> to, Rows<const Pixel> from, Size size) {
  ForEachPixel(size, [&](Coord x, Coord y) { to[y][x] = from[y][x]; });
}

template <typename Pixel>
void CopyTiles(Rows<Pixel> to, Rows<const Pixel> from, std::span<const uint32_t> starts,
               Size tile) {
  for (const uint32_t start : starts) {
    Copy<Pixel>(to, {from.first + start, from.stride}, tile);
    to.first += tile.width;
  }
}

template <typename Pixel>
void CopyKeyed(Rows<Pixel> to, Rows<const Pixel> from, Size size) {
  ForEachPixel(size, [&](Coord x, Coord y) {
    if (from[y][x] != kKey<Pixel>) to[y][x] = from[y][x];
  });
}

template <typename Pixel>
void Mirror(Pixel* to, const Pixel* from, Coord count) {
  for (Coord x = 0; x < count; ++x) to[x] = from[count - 1 - x];
}

template <typename Pixel>
void Differ(Rows<const Pixel> a, Rows<const Pixel> b, Size size, BitColumns out) {
  ForEachPixel(size, [&](Coord x, Coord y) {
    uint64_t& word = out.first[x / 64 * out.pitch + y];
    if (x % 64 == 0) word = 0;
    word |= uint64_t{a[y][x] != b[y][x]} << (x % 64);
  });
}

void Blend(Rows<Color> to, Rows<const Color> from, Size size) {
  ForEachPixel(size, [&](Coord x, Coord y) { to[y][x] = Over(from[y][x], to[y][x]); });
}

Opacity OpacityOf(Rows<const Color> from, Size size) {
  Opacity found = Opacity::kOpaque;
  ForEachPixel(size, [&](Coord x, Coord y) {
    if (IsOpaque(from[y][x])) return;
    found = std::max(found, from[y][x] == kClear ? Opacity::kKeyed : Opacity::kTranslucent);
  });
  return found;
}

void Expand(Color* to, const Index* from, Coord count, const Palette& palette) {
  for (Coord x = 0; x < count; ++x) to[x] = palette[from[x]];
}

void SwapBytes(Color* to, const Color* from, Coord count) {
  for (Coord x = 0; x < count; ++x) to[x] = __builtin_bswap32(from[x]);
}

void Tint(Color* to, const Color* from, Coord count, Color tint) {
  for (Coord x = 0; x < count; ++x) to[x] = Tinted(from[x], tint);
}

Index Entry(const IndexTable& table, Index index) {
  return index < table.size ? table.entries[index] : kSkip;
}

void LookUp(Index* to, const Index* from, Coord count, const IndexTable& table) {
  for (Coord x = 0; x < count; ++x) to[x] = Entry(table, from[x]);
}

Index Largest(const Index* from, Coord count) { return *std::max_element(from, from + count); }

void PackNibbles(uint8_t* to, const Index* from, Coord count) {
  for (Coord x = 0; x < count; ++x) to[x] = from[2 * x] << 4 | (from[2 * x + 1] & 15);
}

void UnpackNibbles(Index* to, const uint8_t* from, Coord count) {
  for (Coord x = 0; x < count; ++x) {
    to[2 * x] = from[x] >> 4;
    to[2 * x + 1] = from[x] & 15;
  }
}

void ReverseEachByte(uint8_t* bytes, Coord count) {
  for (Coord x = 0; x < count; ++x) bytes[x] = ReverseBits(bytes[x]);
}

void FromSamples(Color* to, const uint8_t* from, Coord count, bool alpha) {
  for (Coord x = 0; x < count; ++x, from += alpha ? 4 : 3) {
    to[x] = Rgba(from[0], from[1], from[2], alpha ? from[3] : 255);
  }
}

void ToSamples(uint8_t* to, const Color* from, const Color* above, Coord count, bool alpha) {
  for (Coord x = 0; x < count; ++x) {
    const Color base = above != nullptr ? above[x] : 0;
    for (const auto channel : {Red, Green, Blue}) *to++ = channel(from[x]) - channel(base);
    if (alpha) *to++ = Alpha(from[x]) - Alpha(base);
  }
}

// What one of PNG's filters 1 to 4 expects row[x] to be, in pixels of `step` bytes.
int PngPrediction(const uint8_t* row, const uint8_t* above, Coord x, int step, int filter) {
  const int left = x >= step ? row[x - step] : 0;
  const int up = above[x];
  if (filter < 4) return filter == 1 ? left : filter == 2 ? up : (left + up) / 2;
  const int corner = x >= step ? above[x - step] : 0;
  const int to_left = std::abs(up - corner);
  const int to_up = std::abs(left - corner);
  const int to_corner = std::abs(left + up - 2 * corner);
  return to_left <= to_up && to_left <= to_corner ? left : to_up <= to_corner ? up : corner;
}

void Unfilter(Rows<uint8_t> rows, Size size, int step, Buffer<Color>& /*scratch*/) {
  for (Coord y = 0; y < size.height; ++y) {
    const int filter = rows[y][-1];
    for (Coord x = 0; filter != 0 && x < size.width; ++x)
      rows[y][x] += PngPrediction(rows[y], rows[y - 1], x, step, filter);
  }
}

int64_t Filter(uint8_t* to, const uint8_t* row, const uint8_t* above, Coord count, int step,
               int filter) {
  int64_t sum = 0;
  for (Coord x = 0; x < count; ++x) {
    to[x] = row[x] - PngPrediction(row, above, x, step, filter);
    sum += std::abs(static_cast<int8_t>(to[x]));
  }
  return sum;
}

void GreyLevels(Index* to, const Color* from, Coord count, int levels) {
  for (Coord x = 0; x < count; ++x)
    to[x] = Luminance(from[x] == kClear ? kWhite : from[x]) * levels / 256;
}

void PaintBit(uint64_t& word, Point at, Brush brush) {
  if (brush.erase.At(at)) word &= ~(uint64_t{1} << at.x);
  if (brush.flip.At(at)) word ^= uint64_t{1} << at.x;
}

void PaintBit(BitColumns to, Point at, Brush brush) {
  PaintBit(to.first[at.x / 64 * to.pitch + at.y], {at.x % 64, at.y}, brush);
}

void CopyBits(BitColumns to, const Rect& area, const PlacedBits& from, const PlacedBits& mask) {
  ForEachPixel(area.size(), [&](Coord x, Coord y) {
    const Point at = area.origin() + Point{x, y};
    if ((mask.Column(at.x, at.y)[0] & 1) != 0)
      PaintBit(to, at, (from.Column(at.x, at.y)[0] & 1) != 0 ? kSetBits : kClearBits);
  });
}

void FillBits(BitColumns to, const Rect& area, Brush brush) {
  ForEachPixel(area.size(),
               [&](Coord x, Coord y) { PaintBit(to, area.origin() + Point{x, y}, brush); });
}

void PaintBits(uint64_t* to, const BitColumn& mask, Coord top, Coord rows, Brush brush) {
  ForEachPixel({64, rows}, [&](Coord x, Coord y) {
    if (mask[y] >> x & 1) PaintBit(to[y], {x, top + y}, brush);
  });
}

void OrStrips(BitColumns to, std::span<const BitStrip> strips, Point offset) {
  for (const BitStrip& strip : strips) {
    ForEachPixel({strip.width, strip.height}, [&](Coord x, Coord y) {
      const Coord column = offset.x + strip.x + x;
      to.first[column / 64 * to.pitch + offset.y + strip.y + y] |= (strip.rows[y] >> x & 1)
                                                                   << (column % 64);
    });
  }
}

void PaintGlyphs(BitColumns to, const GlyphRun& run, const Rect& clip) {
  for (Coord i = 0; i < run.count; ++i) {
    const Point corner = run.at + Point{i * run.advance, 0};
    const Rect area = Intersection({corner.x, clip.y, run.width, clip.height}, clip);
    ForEachPixel(area.size(), [&](Coord x, Coord y) {
      const Point at = area.origin() + Point{x, y};
      if ((run.atlas[run.starts[i] + at.y - corner.y] >> (at.x - corner.x) & 1) == 0) return;
      PaintBit(to, at, Brush::Of(run.patterns[i]));
    });
  }
}

int64_t CountBits(const uint64_t* a, const uint64_t* b, uint64_t keep, Coord rows) {
  int64_t count = 0;
  for (Coord y = 0; y < rows; ++y) count += std::popcount(a[y] & b[y] & keep);
  return count;
}

void PaintIndices(uint64_t* to, Rows<const Index> from, Size size, int left, Coord top,
                  std::span<const IndexTable, 8> pattern_rows, Pattern screen) {
  ForEachPixel(size, [&](Coord x, Coord y) {
    const Point at{left + x, top + y};
    if (from[y][x] == kSkip) return;
    const bool white = (Entry(pattern_rows[at.y & 7], from[y][x]) >> (at.x & 7) & 1) != 0;
    PaintBit(to[y], at, (white ? kSetBits : kClearBits).Through(screen));
  });
}

template <typename Pixel>
constexpr PixelKernels<Pixel> kPixelKernels = {Fill<Pixel>,      FillMasked<Pixel>, Copy<Pixel>,
                                               CopyTiles<Pixel>, CopyKeyed<Pixel>,  Mirror<Pixel>,
                                               Differ<Pixel>};

}  // namespace

const Kernels& PlainKernels() {
  static constexpr Kernels kPlain = {"plain",
                                     kPixelKernels<Index>,
                                     kPixelKernels<Color>,
                                     Blend,
                                     Blend,
                                     OpacityOf,
                                     Expand,
                                     Tint,
                                     SwapBytes,
                                     LookUp,
                                     Largest,
                                     PackNibbles,
                                     UnpackNibbles,
                                     ReverseEachByte,
                                     FromSamples,
                                     ToSamples,
                                     Unfilter,
                                     Filter,
                                     GreyLevels,
                                     FillBits,
                                     PaintBits,
                                     CopyBits,
                                     OrStrips,
                                     PaintGlyphs,
                                     CountBits,
                                     PaintIndices};
  return kPlain;
}

}  // namespace frameproof
