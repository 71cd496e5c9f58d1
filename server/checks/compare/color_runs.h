#pragma once

#include <array>
#include <span>
#include <vector>

#include "server/checks/compare/clusters.h"

namespace frameproof {

// Calls visit(span, colours before, colours after) for each unbroken span of set pixels in the
// rows of `areas`, until it returns false. Returns whether it never did.
template <typename Visit>
bool ForEachSpan(const Image& before, const Image& after, const Bitmap& pixels,
                 std::span<const Rect> areas, Visit visit) {
  std::vector<Rect> spans;
  std::array<Buffer<Color>, 2> scratch;
  for (const Rect& area : areas) {
    for (Coord y = area.y; y < area.bottom(); ++y) {
      spans.clear();
      AddSpans(pixels, {area.x, y, area.width, 1}, /*reach=*/1, spans);
      for (const Rect& span : spans) {
        if (!visit(span, before.Row(span.origin(), span.width, scratch[0]),
                   after.Row(span.origin(), span.width, scratch[1])))
          return false;
      }
    }
  }
  return true;
}

// A colour before and a colour after, in one word, which is quick to compare and to hash.
enum class ColorPair : uint64_t {};
constexpr ColorPair PairOf(Color from, Color to) { return ColorPair{uint64_t{from} << 32 | to}; }
constexpr Color From(ColorPair pair) { return static_cast<uint64_t>(pair) >> 32; }
constexpr Color To(ColorPair pair) { return static_cast<Color>(pair); }

// The same, with visit(run, ColorPair) for each run that went from one colour to one other.
template <typename Visit>
bool ForEachRun(const Image& before, const Image& after, const Bitmap& pixels,
                std::span<const Rect> areas, Visit visit) {
  return ForEachSpan(
      before, after, pixels, areas, [&](const Rect& span, const Color* from, const Color* to) {
        for (Coord x = 0, end = 1; x < span.width; x = end++) {
          while (end < span.width && ((from[end] ^ from[x]) | (to[end] ^ to[x])) == 0) ++end;
          if (!visit(Rect{span.x + x, span.y, end - x, 1}, PairOf(from[x], to[x]))) return false;
        }
        return true;
      });
}

}  // namespace frameproof
