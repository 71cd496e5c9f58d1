#include "server/checks/compare/moves.h"

#include <cstdlib>
#include <utility>
#include <vector>

#include "server/checks/compare/clusters.h"
#include "server/checks/compare/differ.h"

namespace frameproof {
namespace {

// Every move is tried on a sample of the pixels, and only the best on all of them.
std::vector<Point> Sample(const Bitmap& pixels, const Rect& area) {
  constexpr int64_t kMostSampled = 256;
  // An odd step doesn't keep time with a grid of tiles.
  const int64_t step = pixels.Count(area) / kMostSampled | 1;
  std::vector<Point> sample;
  int64_t to_skip = 0;
  ForEachStrip(area, [&](Coord strip, uint64_t columns) {
    for (Coord y = area.y; y < area.bottom(); ++y) {
      uint64_t bits = pixels.Strip(strip)[y] & columns;
      while (std::popcount(bits) > to_skip) {
        for (; to_skip > 0; --to_skip) bits &= bits - 1;
        sample.push_back({64 * strip + std::countr_zero(bits), y});
        to_skip = step;
      }
      to_skip -= std::popcount(bits);
    }
  });
  return sample;
}

// The move to which score(Point) gives most, and the shortest of equals. None if all get 0.
template <typename Score>
std::optional<Point> BestMove(Score score) {
  std::optional<Point> best;
  std::pair<int64_t, Coord> best_rank{0, 0};
  for (Coord dy = kLongestMove; dy >= -kLongestMove; --dy) {
    for (Coord dx = kLongestMove; dx >= -kLongestMove; --dx) {
      const std::pair<int64_t, Coord> rank{score(Point{dx, dy}), -std::abs(dx) - std::abs(dy)};
      if (rank <= best_rank) continue;
      best = {dx, dy};
      best_rank = rank;
    }
  }
  return best;
}

// Counts the pixels that fit, but gives 0 as soon as more than one in `one_in` don't.
template <typename Fits>
int64_t CountIfMost(const std::vector<Point>& sample, int64_t one_in, Fits fits) {
  int64_t misses = 0;
  for (const Point at : sample) {
    if (!fits(at) && ++misses * one_in > std::ssize(sample)) return 0;
  }
  return std::ssize(sample) - misses;
}

// Follows a shape's pixels from one image to the other, forwards or backwards in time.
struct Flow {
  // Whether the pixel's colour is a move away in the other image, or has left the screen.
  bool Carries(Point at) const {
    const Color color = from.At(at);
    return color != ground && (!to.bounds().Contains(at + move) || to.At(at + move) == color);
  }

  // Inside a shape of one colour nothing changes. This asks whether the colour, passed on from
  // pixel to pixel, comes out at a changed one in `area`.
  bool Arrives(Point at, const Rect& area, const Bitmap& changed) const {
    const Color color = from.At(at);
    if (color == ground) return false;
    for (at = at + move; area.Contains(at) && to.At(at) == color; at = at + move) {
      if (from.At(at) != color) return changed.At(at);
    }
    return false;
  }

  const Image& from;
  const Image& to;
  Point move;
  // A plain ground would seem to move in every direction.
  std::optional<Color> ground;
};

}  // namespace

std::optional<Change> TakePictureMove(const Image& before, const Image& after,
                                      Bitmap& unexplained) {
  if (!SpansFrame(unexplained.SetBounds(), after.size())) return std::nullopt;
  const std::vector<Point> sample = Sample(unexplained, after.bounds());
  const std::optional<Point> move = BestMove([&](Point candidate) {
    const Flow backwards{after, before, -candidate};
    const Flow forwards{before, after, candidate};
    const auto came = [&](Point at) {
      return after.bounds().Contains(at - candidate) && backwards.Carries(at);
    };
    const auto went = [&](Point at) {
      return after.bounds().Contains(at + candidate) && forwards.Carries(at);
    };
    if (CountIfMost(sample, 4, [&](Point at) { return backwards.Carries(at); }) == 0)
      return int64_t{0};
    return int64_t{std::ranges::count_if(sample, came) + std::ranges::count_if(sample, went)};
  });
  if (!move) return std::nullopt;

  // The pixels that didn't change must fit the move too. Those that came on screen always do.
  const Rect kept = Intersection(after.bounds(), after.bounds() + *move);
  Differ differ;
  const Bitmap& unlike = differ.Compare(before, after, kept, -*move);
  Bitmap misfits(after.size());
  misfits.Paint(unlike, kept.origin(), kept, kSetBits);
  Bitmap moved(after.size());
  moved.Paint(unexplained, {}, kept, kSetBits);
  moved.Paint(misfits, kClearBits);
  if (4 * misfits.Count() > moved.Count() || 2 * moved.Count() < unexplained.Count() ||
      !SpansFrame(moved.SetBounds(), after.size())) {
    return std::nullopt;
  }
  moved.CopyFrom(unexplained);
  moved.Paint(misfits, kClearBits);
  unexplained.Keep(misfits);
  return Change{Change::kPictureMoved, moved.SetBounds(), moved.Count(), *move};
}

std::optional<Change> TakeShapeMove(const Image& before, const Image& after, const Bitmap& changed,
                                    const Rect& area, Bitmap& unexplained) {
  const std::vector<Point> sample = Sample(unexplained, area);
  if (sample.size() < 2) return std::nullopt;
  const std::optional<Color> ground = GroundAround(before, area);
  // When a shape moves, each changed pixel either sent a pixel of it on or received one.
  const auto fits = [&](Point at, Point move) {
    return Flow{before, after, move, ground}.Carries(at) ||
           Flow{after, before, -move, ground}.Carries(at);
  };
  const std::optional<Point> move = BestMove([&](Point candidate) -> int64_t {
    const int64_t fitting = CountIfMost(sample, 10, [&](Point at) { return fits(at, candidate); });
    if (fitting == 0) return 0;
    // With few colours some move always seems to fit, so pixels must pair off too. Not all need
    // to: one may match its ground, and not show.
    int64_t arrivals = 0;
    const int64_t paired = CountIfMost(sample, 3, [&](Point at) {
      const bool sent = Flow{before, after, candidate, ground}.Arrives(at, area, changed);
      const bool received = Flow{after, before, -candidate, ground}.Arrives(at, area, changed);
      arrivals += int{sent} + int{received};
      return sent || received;
    });
    return paired == 0 ? 0 : fitting + arrivals;
  });
  if (!move) return std::nullopt;

  Change change{.kind = Change::kShapeMoved, .move = *move};
  Bitmap moved(area.size());
  ForEachIn(unexplained, area, [&](Point at) {
    if (fits(at, *move)) moved.Set(at - area.origin());
  });
  unexplained.Paint(moved, area.origin(), area, kClearBits);
  change.bounds = moved.SetBounds() + area.origin();
  change.pixels = moved.Count();
  return change;
}

}  // namespace frameproof
