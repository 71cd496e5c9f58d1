#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "renderer/pixels/image.h"

// Groups of changed pixels, and what lies around them.
namespace frameproof {

// Pixels at most this far apart, both across and down, are of one cluster.
inline constexpr Coord kClusterReach = 8;

struct Cluster {
  Rect bounds;
  int64_t pixels = 0;
  // Parts of rows. The set pixels in them are the cluster.
  std::vector<Rect> spans;
};

// Adds the runs of set pixels in `row`, joined where they are at most `reach` apart.
void AddSpans(const Bitmap& pixels, const Rect& row, Coord reach, std::vector<Rect>& spans);

// Largest first, and then in reading order.
std::vector<Cluster> FindClusters(const Bitmap& pixels);

// The colour that over three quarters of the pixels just outside `area` have.
std::optional<Color> GroundAround(const Image& image, const Rect& area);

// Whether `area` is so much of a frame that a change all over it is one of the whole picture.
bool SpansFrame(const Rect& area, Size frame);

// Calls visit(Point) for each set pixel of `area`, which must be inside.
template <typename Visit>
void ForEachIn(const Bitmap& pixels, const Rect& area, Visit visit) {
  for (Coord y = area.y; y < area.bottom(); ++y) {
    ForEachStrip(area, [&](Coord strip, uint64_t columns) {
      for (uint64_t bits = pixels.Strip(strip)[y] & columns; bits != 0; bits &= bits - 1)
        visit(Point{64 * strip + std::countr_zero(bits), y});
    });
  }
}

}  // namespace frameproof
