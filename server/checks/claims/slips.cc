#include "server/checks/claims/slips.h"

#include <array>
#include <span>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "renderer/base/words.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/compare/clusters.h"

namespace frameproof {
namespace {

constexpr size_t kMostListed = 6;
constexpr size_t kShapesListed = 3;
// Fewer wrong pixels than this in a column or a row are no line.
constexpr int64_t kShortestLine = 8;
// Rounding puts a shape a pixel out, or two if it is done twice. A longer move that seems to fit is
// only a texture that repeats.
constexpr std::array<Point, 12> kSlips = {Point{-1, 0}, {1, 0},  {0, -1}, {0, 1}, {-1, -1}, {1, 1},
                                          {-1, 1},      {1, -1}, {-2, 0}, {2, 0}, {0, -2},  {0, 2}};
constexpr Coord kWidestPlainShape = 32;
constexpr size_t kMostSlips = 256;

// What `after` should have been.
Image Expected(const Image& before, const Image& after, Point shift, const Bitmap& wrong) {
  Image expected;
  Surface<Color>& colors = expected.MakeColor(after.size());
  Buffer<Color> scratch;
  for (Coord y = 0; y < colors.height(); ++y)
    std::copy_n(after.Row({0, y}, colors.width(), scratch), colors.width(), colors.Row(y));
  wrong.ForEach([&](Point at) { colors.Row(at.y)[at.x] = before.At(at + shift); });
  return expected;
}

// Whether a pixel is of a line one pixel thick: it is unlike the pixels on both its sides.
bool StandsAlone(const Image& image, Point at, Point across) {
  return std::ranges::all_of(std::array{at - across, at + across}, [&](Point side) {
    return !image.bounds().Contains(side) || image.At(side) != image.At(at);
  });
}

// The columns, or the rows, in which a thin line of one colour came or went. It clears their
// pixels. The edge of a shape that moved is no such line, since it is like the shape or like the
// ground.
std::vector<Coord> TakeLines(const Image& expected, const Image& after, bool columns,
                             Bitmap& wrong) {
  const Point across = columns ? Point{1, 0} : Point{0, 1};
  const Point along{across.y, across.x};
  std::vector<int64_t> counts(columns ? wrong.size().width : wrong.size().height);
  std::vector<int64_t> all(counts.size());
  wrong.ForEach([&](Point at) {
    const Coord place = columns ? at.x : at.y;
    ++all[place];
    if (wrong.At(at - across) || wrong.At(at + across) || !wrong.At(at + along)) return;
    counts[place] += StandsAlone(expected, at, across) || StandsAlone(after, at, across);
  });
  std::vector<Coord> lines;
  for (Coord place = 0; place < std::ssize(counts); ++place) {
    if (counts[place] < kShortestLine || 2 * counts[place] < all[place]) continue;
    lines.push_back(place);
  }
  for (const Coord place : lines) {
    wrong.Paint(
        columns ? Rect{place, 0, 1, wrong.size().height} : Rect{0, place, wrong.size().width, 1},
        kClearBits);
  }
  return lines;
}

// "columns 16, 32 and 48".
std::string ListLines(absl::string_view noun, std::span<const Coord> lines) {
  const size_t before_and = std::min(lines.size() - 1, kMostListed);
  return absl::StrCat(noun, lines.size() > 1 ? "s " : " ",
                      absl::StrJoin(lines.first(before_and), ", "), lines.size() > 1 ? " and " : "",
                      lines.size() > kMostListed + 1
                          ? absl::StrCat(lines.size() - kMostListed, " more")
                          : absl::StrCat(lines.back()));
}

// Some wrong pixels that are a shape which went `move` further than the rest.
struct Slip {
  Rect bounds;
  Point move;
};

// The shortest move by which nearly all of a cluster's pixels came from, or went to, their places.
std::optional<Point> FindMove(const Image& expected, const Image& after, const Bitmap& wrong,
                              const Cluster& cluster) {
  std::optional<Point> best;
  int64_t best_score = 0;
  for (const Point move : kSlips) {
    int64_t fitting = 0;
    int64_t score = 0;
    for (const Rect& span : cluster.spans) {
      ForEachIn(wrong, span, [&](Point at) {
        const bool at_edge =
            !wrong.bounds().Contains(at - move) || !wrong.bounds().Contains(at + move);
        const int ways = at_edge ? 1
                                 : (after.At(at) == expected.At(at - move)) +
                                       (expected.At(at) == after.At(at + move));
        fitting += ways > 0;
        score += ways;
      });
    }
    if (10 * fitting < 9 * cluster.pixels || score <= best_score) continue;
    best = move;
    best_score = score;
  }
  return best;
}

// Of a plain shape, only the opposite edges change, and they may be far apart.
void AddSlip(Slip slip, std::vector<Slip>& slips) {
  const Point reach{std::abs(slip.move.x) * kWidestPlainShape,
                    std::abs(slip.move.y) * kWidestPlainShape};
  const Rect around = Union(slip.bounds - reach, slip.bounds + reach);
  const auto other = std::ranges::find_if(slips, [&](const Slip& known) {
    return known.move == slip.move && Overlap(known.bounds, around);
  });
  if (other == slips.end()) return slips.push_back(slip);
  other->bounds = Union(other->bounds, slip.bounds);
}

std::string TellJitter(std::span<const Slip> slips, Point shift) {
  const auto tell = [&](std::string* out, const Slip& slip) {
    // Its pixels changed both where it was and where it is.
    const Rect shape = Intersection(slip.bounds, slip.bounds + slip.move);
    const Rect& told = shape.empty() ? slip.bounds : shape;
    const std::string size = Spelled(told.size());
    const bool an = size[0] == '8' || told.width == 11 || told.width == 18;
    absl::StrAppend(
        out, an ? "an " : "a ", size, " shape at ", Spelled(told.origin()),
        slip.move == shift ? " stood still" : " moved by " + SpelledMove(slip.move - shift));
  };
  return absl::StrCat(
      "jitter: ", absl::StrJoin(slips.first(std::min(slips.size(), kShapesListed)), ", ", tell),
      slips.size() > kShapesListed
          ? absl::StrCat(", and ", Counted(std::ssize(slips) - kShapesListed, "more shape"),
                         " slipped,")
          : "",
      shift == Point{} ? " while the rest stood still"
                       : " while the rest moved by " + SpelledMove(-shift));
}

}  // namespace

std::string SpelledMove(Point move) {
  const auto with_sign = [](Coord by) { return by == 0 ? "0" : absl::StrFormat("%+d", by); };
  return absl::StrCat("(", with_sign(move.x), ", ", with_sign(move.y), ")");
}

std::string ExplainSlip(const Image& before, const Image& after, Point shift, const Bitmap& wrong) {
  const Image expected = Expected(before, after, shift, wrong);
  std::vector<std::string> clauses;
  Bitmap rest;
  rest.CopyFrom(wrong);
  std::vector<std::string> seams;
  for (const bool columns : {true, false}) {
    const std::vector<Coord> lines = TakeLines(expected, after, columns, rest);
    if (!lines.empty()) seams.push_back(ListLines(columns ? "column" : "row", lines));
  }
  if (!seams.empty()) clauses.push_back("a seam: " + absl::StrJoin(seams, ", and ") + " changed");

  std::vector<Slip> slips;
  Cluster others;
  for (const Cluster& cluster : FindClusters(rest)) {
    // Beside a seam, the tiles' own pixels shift about, and would be taken for shapes.
    const bool searches = seams.empty() && slips.size() < kMostSlips && cluster.pixels > 1;
    if (const std::optional<Point> move =
            searches ? FindMove(expected, after, rest, cluster) : std::nullopt) {
      AddSlip({cluster.bounds, *move}, slips);
    } else {
      others = {Union(others.bounds, cluster.bounds), others.pixels + cluster.pixels};
    }
  }
  if (!slips.empty()) clauses.push_back(TellJitter(slips, shift));
  if (others.pixels > 0) {
    clauses.push_back(absl::StrCat(Counted(others.pixels, clauses.empty() ? "pixel" : "more pixel"),
                                   " changed in ", Spelled(others.bounds)));
  }
  if (others.pixels > wrong.size().area() / 10)
    clauses.emplace_back("so wide a change often comes from a zoom or from smooth filtering");
  return absl::StrJoin(clauses, "; ");
}

}  // namespace frameproof
