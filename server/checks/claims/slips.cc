#include "server/checks/claims/slips.h"

#include <span>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "renderer/base/words.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/compare/clusters.h"
#include "server/checks/compare/explanation.h"

namespace frameproof {
namespace {

constexpr size_t kMostListed = 6;
constexpr size_t kShapesListed = 3;
// Fewer wrong pixels than this in a column or a row are no line.
constexpr int64_t kShortestLine = 8;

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

std::string TellJitter(std::span<const Change> moved, Point shift) {
  const auto tell = [&](std::string* out, const Change& part) {
    // Its pixels changed both where it was and where it is.
    const Point move = part.move;
    const Rect shape = Rect::Between(part.bounds.x + std::max<Coord>(move.x, 0),
                                     part.bounds.y + std::max<Coord>(move.y, 0),
                                     part.bounds.right() + std::min<Coord>(move.x, 0),
                                     part.bounds.bottom() + std::min<Coord>(move.y, 0));
    const Rect& told = shape.empty() ? part.bounds : shape;
    absl::StrAppend(out, "a ", Spelled(told.size()), " shape at ", Spelled(told.origin()),
                    move == shift ? " stood still" : " moved by " + SpelledMove(move - shift));
  };
  return absl::StrCat(
      "jitter: ", absl::StrJoin(moved.first(std::min(moved.size(), kShapesListed)), ", ", tell),
      moved.size() > kShapesListed
          ? absl::StrCat(", and ", Counted(std::ssize(moved) - kShapesListed, "more shape"),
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
  if (rest.Count() == 0) return clauses[0];

  Explanation others = Explain(expected, after, rest);
  const auto moves = std::ranges::stable_partition(others.parts, [](const Change& part) {
    return part.kind != Change::kShapeMoved && part.kind != Change::kPictureMoved;
  });
  if (!moves.empty()) clauses.push_back(TellJitter(moves, shift));
  others.parts.erase(moves.begin(), moves.end());
  if (!others.parts.empty()) {
    clauses.push_back((clauses.empty() ? "" : "also ") + InWords(others));
  } else if (others.pixels_left_out > 0) {
    clauses.push_back(
        absl::StrCat("also ", Counted(others.pixels_left_out, "pixel"), " elsewhere"));
  }
  return absl::StrJoin(clauses, "; ");
}

}  // namespace frameproof
