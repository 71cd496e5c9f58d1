#include "renderer/pixels/bitmap.h"

#include <array>
#include <bit>
#include <cstring>
#include <functional>

#include "renderer/base/limits.h"

namespace frameproof {
namespace {

static_assert(std::endian::native == std::endian::little);

// One row's bytes, with the slack that kernels need.
using RowBytes = std::array<uint64_t, limits::kImageSide / 64 + 8>;

}  // namespace

void Bitmap::Reset(Size size) {
  size_ = size;
  pitch_ = CeilDiv(size.height, 8) * 8;
  words_.Reserve(pitch_ * strip_count());
  std::memset(words_.data(), 0, pitch_ * strip_count() * sizeof(uint64_t));
}

void Bitmap::CopyFrom(const Bitmap& other) {
  size_ = other.size_;
  pitch_ = other.pitch_;
  words_.Reserve(pitch_ * strip_count());
  std::copy_n(other.words_.data(), pitch_ * strip_count(), words_.data());
}

BitColumn Bitmap::Column(Point at) const {
  const auto clamped = [&](Coord strip) {
    return Strip(std::clamp<Coord>(strip, 0, strip_count() - 1)) + at.y;
  };
  return {clamped(at.x >> 6), clamped((at.x >> 6) + 1), static_cast<int>(at.x & 63)};
}

void Bitmap::Paint(const Rect& area, Brush brush) {
  const Rect inside = Intersection(area, bounds());
  if (!inside.empty()) ActiveKernels().fill_bits(From(0, 0), inside, brush);
}

void Bitmap::Paint(const Bitmap& mask, Point at, const Rect& clip, Brush brush) {
  const Rect inside = Intersection(Intersection(mask.bounds() + at, clip), bounds());
  // Strips are padded with clear rows to a whole pattern, so all of them can pass for one.
  if (inside == bounds() && inside == mask.bounds() + at) {
    const uint64_t* const all = mask.words_.data();
    return ActiveKernels().paint_bits(words_.data(), {all, all}, 0, pitch_ * strip_count(), brush);
  }
  ForEachStrip(inside, [&](Coord strip, uint64_t bits) {
    BitColumn column = mask.Column(Point{64 * strip, inside.y} - at);
    column.keep = bits;
    ActiveKernels().paint_bits(Strip(strip) + inside.y, column, inside.y, inside.height, brush);
  });
}

void Bitmap::Keep(const Bitmap& mask) {
  const std::span words(words_.data(), pitch_ * strip_count());
  std::transform(words.begin(), words.end(), mask.words_.data(), words.begin(), std::bit_and());
}

bool Bitmap::AnyInRow(Coord y) const {
  uint64_t bits = 0;
  for (Coord strip = 0; strip < strip_count(); ++strip) bits |= Strip(strip)[y];
  return bits != 0;
}

int64_t Bitmap::CountCommon(const Bitmap& other, const Rect& area) const {
  const Rect inside = Intersection(area, bounds());
  if (inside == bounds()) {
    return ActiveKernels().count_bits(words_.data(), other.words_.data(), ~uint64_t{0},
                                      pitch_ * strip_count());
  }
  int64_t count = 0;
  ForEachStrip(inside, [&](Coord strip, uint64_t bits) {
    count += ActiveKernels().count_bits(Strip(strip) + inside.y, other.Strip(strip) + inside.y,
                                        bits, inside.height);
  });
  return count;
}

Rect Bitmap::SetBounds() const {
  Rect found;
  for (Coord strip = 0; strip < strip_count(); ++strip) {
    const uint64_t* words = Strip(strip);
    uint64_t columns = 0;
    for (Coord y = 0; y < size_.height; ++y) columns |= words[y];
    if (columns == 0) continue;
    Coord top = 0;
    Coord bottom = size_.height;
    while (words[top] == 0) ++top;
    while (words[bottom - 1] == 0) --bottom;
    found = Union(found, Rect::Between(64 * strip + std::countr_zero(columns), top,
                                       64 * strip + 64 - std::countl_zero(columns), bottom));
  }
  return found;
}

std::optional<Point> Bitmap::First() const {
  for (Coord y = 0; y < size_.height; ++y) {
    for (Coord strip = 0; strip < strip_count(); ++strip) {
      if (const uint64_t bits = Strip(strip)[y]) {
        return Point{64 * strip + std::countr_zero(bits), y};
      }
    }
  }
  return std::nullopt;
}

void Bitmap::WriteRows(Rows<uint8_t> to) const {
  RowBytes row{};
  for (Coord y = 0; y < size_.height; ++y) {
    for (Coord strip = 0; strip < strip_count(); ++strip) row[strip] = Strip(strip)[y];
    ActiveKernels().reverse_bits(reinterpret_cast<uint8_t*>(row.data()), 8 * strip_count());
    std::memcpy(to[y], row.data(), CeilDiv(size_.width, 8));
  }
}

void Bitmap::ReadRows(Size size, Rows<const uint8_t> from) {
  Reset(size);
  const Coord row_bytes = CeilDiv(size.width, 8);
  ForEachStrip(bounds(), [&](Coord strip, uint64_t bits) {
    uint64_t* words = Strip(strip);
    const Coord bytes = std::min<Coord>(8, row_bytes - 8 * strip);
    for (Coord y = 0; y < size.height; ++y) {
      if (bytes == 8) {
        std::memcpy(words + y, from[y] + 8 * strip, 8);
      } else {
        std::memcpy(words + y, from[y] + 8 * strip, bytes);
      }
    }
    ActiveKernels().reverse_bits(reinterpret_cast<uint8_t*>(words), 8 * size.height);
    for (Coord y = 0; y < size.height; ++y) words[y] &= bits;
  });
}

void Enlarge(const Bitmap& mask, Coord scale, const Rect& window, Bitmap& out) {
  out.Reset(window.size());
  ForEachStrip(out.bounds(), [&](Coord strip, uint64_t columns) {
    const Rect part = Intersection(window, {window.x + 64 * strip, window.y, 64, window.height});
    const Rect source = CellsUnder(part, {scale, scale});
    for (Coord y = source.y; y < source.bottom(); ++y) {
      uint64_t word = 0;
      for (Coord x = source.x; x < source.right(); ++x) {
        if (mask.At({x, y})) word |= ColumnBits({x * scale - part.x, 0, scale, 1}, 0);
      }
      const Rect rows = Intersection(part, {part.x, y * scale, 1, scale});
      std::fill_n(out.Strip(strip) + rows.y - window.y, rows.height, word & columns);
    }
  });
}

void Dilate(const Bitmap& mask, Bitmap& scratch, Bitmap& out) {
  scratch.CopyFrom(mask);
  for (const Coord dx : {-1, 1}) scratch.Paint(mask, {dx, 0}, kEverywhere, kSetBits);
  out.CopyFrom(scratch);
  for (const Coord dy : {-1, 1}) out.Paint(scratch, {0, dy}, kEverywhere, kSetBits);
}

}  // namespace frameproof
