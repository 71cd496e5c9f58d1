#include "server/checks/compare/differ.h"

#include <algorithm>

namespace frameproof {
namespace {

using Format = Image::Format;

bool AreEqual(const Color* a, const Color* b, Coord count) { return std::equal(a, a + count, b); }

}  // namespace

// Equal indices prove nothing until both stand for one palette. Returns false if none can hold
// both.
bool Differ::CompareIndices(const Image& a, Point in_a, const Image& b, const Rect& area) {
  const Kernels& kernels = ActiveKernels();
  const Rows<const Index> a_rows = a.indices().From(in_a);
  const Rows<const Index> b_rows = b.indices().From(area.origin());
  if (a.palette() == b.palette()) {
    kernels.indices.differ(a_rows, b_rows, area.size(), mask_.From(0, 0));
    return true;
  }
  IndexTable to_b{.size = a.palette().size()};
  for (int index = 0; index < to_b.size; ++index) {
    const std::optional<Index> found = b.palette().Find(a.palette()[index]);
    if (!found && b.palette().size() > kSkip) return false;
    to_b.entries[index] = found.value_or(kSkip);
  }
  constexpr Coord kBand = 16;
  indices_.Reserve(kBand * a_rows.stride);
  for (Coord y = 0; y < area.height; y += kBand) {
    const Coord rows = std::min(kBand, area.height - y);
    kernels.look_up(indices_.data(), a_rows[y], (rows - 1) * a_rows.stride + area.width, to_b);
    kernels.indices.differ({indices_.data(), a_rows.stride}, {b_rows[y], b_rows.stride},
                           {area.width, rows}, mask_.From(0, y));
  }
  return true;
}

Bitmap& Differ::Compare(const Image& a, const Image& b, const Rect& area, Point shift) {
  mask_.Reset(area.size());
  if (area.empty()) return mask_;
  const Point in_a = area.origin() + shift;
  if (a.format() == Format::kOneBit && b.format() == Format::kOneBit) {
    if (Rect::Of(in_a, area.size()) == a.bounds()) {
      mask_.CopyFrom(a.bits());
    } else {
      mask_.Paint(a.bits(), -in_a, kEverywhere, kFlipBits);
    }
    mask_.Paint(b.bits(), -area.origin(), kEverywhere, kFlipBits);
    return mask_;
  }
  if (a.format() == Format::kIndexed && b.format() == Format::kIndexed &&
      CompareIndices(a, in_a, b, area)) {
    return mask_;
  }
  // Wide pixels are mostly equal, and finding that out is cheaper than making their mask.
  constexpr Coord kBand = 48;
  const bool is_gapless = area == a.bounds() && area == b.bounds() &&
                          a.format() == Format::kColor && b.format() == Format::kColor;
  Coord y = 0;
  while (
      is_gapless && y < area.height &&
      AreEqual(a.colors().Row(y), b.colors().Row(y), std::min(kBand, area.height - y) * area.width))
    y += kBand;
  for (; y < area.height; ++y) {
    const Color* a_row = a.Row(in_a + Point{0, y}, area.width, a_row_);
    const Color* b_row = b.Row({area.x, area.y + y}, area.width, b_row_);
    if (AreEqual(a_row, b_row, area.width)) continue;
    ActiveKernels().colors.differ({a_row}, {b_row}, {area.width, 1}, mask_.From(0, y));
  }
  return mask_;
}

Bitmap& Differ::Unlike(const Image& image, Color ground, const Rect& area) {
  mask_.Reset(area.size());
  if (area.empty()) return mask_;
  const auto compare = [&]<typename Pixel>(const Surface<Pixel>& pixels, Pixel value,
                                           Buffer<Pixel>& row) {
    row.Reserve(image.size().width);
    std::fill_n(row.data(), area.width, value);
    ActiveKernels().For<Pixel>().differ({row.data(), 0}, pixels.From(area.origin()), area.size(),
                                        mask_.From(0, 0));
  };
  if (image.format() == Format::kColor) {
    compare(image.colors(), ground, a_row_);
  } else if (image.format() == Format::kPatch) {
    a_row_.Reserve(area.width);
    std::fill_n(a_row_.data(), area.width, ground);
    for (Coord y = 0; y < area.height; ++y) {
      ActiveKernels().colors.differ({a_row_.data()},
                                    {image.Row({area.x, area.y + y}, area.width, b_row_)},
                                    {area.width, 1}, mask_.From(0, y));
    }
  } else if (image.format() == Format::kOneBit) {
    if (ground == kWhite) mask_.Paint(kEverywhere, kSetBits);
    mask_.Paint(image.bits(), -area.origin(), kEverywhere, kFlipBits);
  } else if (const std::optional<Index> index = image.palette().Find(ground)) {
    compare(image.indices(), *index, indices_);
  } else {
    mask_.Paint(kEverywhere, kSetBits);
  }
  return mask_;
}

}  // namespace frameproof
