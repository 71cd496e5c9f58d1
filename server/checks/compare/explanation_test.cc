#include "server/checks/compare/explanation.h"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "renderer/pixels/testing.h"
#include "server/checks/compare/clusters.h"
#include "server/checks/compare/differ.h"

namespace frameproof::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

constexpr Color kSky = Rgba(0x60, 0xB0, 0xC0);
constexpr Color kRock = Rgba(0x50, 0x60, 0x70);
constexpr Color kRed = Rgba(0xFF, 0, 0);
constexpr Size kFrame{150, 90};

struct Box {
  Rect area;
  Color color;
};

template <typename Ground>
Image Picture(Ground ground, const std::vector<Box>& boxes) {
  Image image;
  Surface<Color>& colors = image.MakeColor(kFrame);
  for (Coord y = 0; y < kFrame.height; ++y) {
    for (Coord x = 0; x < kFrame.width; ++x) colors.Row(y)[x] = ground(Point{x, y});
  }
  for (const Box& box : boxes) {
    const Rect area = Intersection(box.area, image.bounds());
    for (Coord y = area.y; y < area.bottom(); ++y)
      std::fill_n(colors.Row(y) + area.x, area.width, box.color);
  }
  return image;
}

Image OnSky(const std::vector<Box>& boxes) {
  return Picture([](Point) { return kSky; }, boxes);
}

// Blocks of 5x3 pixels in five colours, with no period.
Color Terrain(Point at) {
  const uint64_t cell = FloorDiv(at.x, 5) * 7919 + FloorDiv(at.y, 3) * 104729;
  return Rgba(40 * ((cell * cell * 0x9E3779B97F4A7C15 >> 40) % 5), 9, 9);
}

std::string Words(const Image& before, const Image& after) {
  Differ differ;
  return InWords(Explain(before, after, differ.Compare(before, after)));
}

TEST(ExplanationTest, TwoFarPixelsAreNotOneShape) {
  EXPECT_EQ(Words(OnSky({{{2, 3, 1, 1}, kRock}, {{140, 80, 1, 1}, kRed}}), OnSky({})),
            "2 pixels: 1 at (2, 3), where 506070 became 60B0C0; "
            "1 at (140, 80), where FF0000 became 60B0C0");
  EXPECT_EQ(Words(OnSky({{{2, 3, 2, 2}, kRed}}), OnSky({{{120, 3, 2, 2}, kRed}})),
            "8 pixels: 4 in 2x2 at (2, 3), where FF0000 became 60B0C0; "
            "4 in 2x2 at (120, 3), where 60B0C0 became FF0000");
}

TEST(ExplanationTest, AMovedShapeHidesNoStrayPixel) {
  // Far away, in line with the move, on the edge of the screen, and close by.
  for (const Point stray : {Point{140, 80}, Point{9, 24}, Point{0, 24}, Point{48, 24}}) {
    for (const Color color : {kRed, kRock}) {
      const std::string words =
          Words(OnSky({{{50, 20, 4, 9}, kRock}}),
                OnSky({{{51, 20, 4, 9}, kRock}, {Rect::Of(stray, {1, 1}), color}}));
      EXPECT_THAT(words, HasSubstr("19 pixels: 18 in 5x9 at (50, 20), where a shape moved by "
                                   "(+1, 0); 1 at (" +
                                   std::to_string(stray.x)));
    }
  }
}

TEST(ExplanationTest, ALargePlainShapeMovesAsOne) {
  const auto face = [](Coord x) {
    return OnSky({{{x, 20, 50, 30}, kRock}, {{x + 22, 30, 4, 4}, kRed}});
  };
  EXPECT_EQ(Words(face(30), face(28)), "136 pixels: a shape moved by (-2, 0)");
}

TEST(ExplanationTest, ShapesThatMoveDifferentlyAreToldApart) {
  EXPECT_EQ(Words(OnSky({{{10, 10, 20, 20}, kRock}, {{90, 10, 3, 3}, kRed}}),
                  OnSky({{{11, 10, 20, 20}, kRock}, {{90, 24, 3, 3}, kRed}})),
            "58 pixels: 40 in 21x20 at (10, 10), where a shape moved by (+1, 0); "
            "18 in 3x17 at (90, 10), where a shape moved by (0, +14)");
}

TEST(ExplanationTest, AShapeMovesOverADither) {
  const auto ring = [](Coord x) {
    return Picture([](Point at) { return (at.x + at.y) % 2 == 0 ? kBlack : kWhite; },
                   {{{x, 20, 12, 12}, kBlack}, {{x + 2, 22, 8, 8}, kWhite}});
  };
  EXPECT_THAT(Words(ring(30), ring(31)), EndsWith(" pixels: a shape moved by (+1, 0)"));
}

TEST(ExplanationTest, AMovedPictureIsOneStatement) {
  const auto moved = [](Point at) { return Terrain(at - Point{3, -2}); };
  EXPECT_THAT(Words(Picture(Terrain, {}), Picture(moved, {})),
              EndsWith(" pixels: the picture moved by (+3, -2)"));
  EXPECT_THAT(Words(Picture(Terrain, {}), Picture(moved, {{{70, 40, 1, 1}, kRed}})),
              HasSubstr("the picture moved by (+3, -2); 1 at (70, 40), where"));
}

TEST(ExplanationTest, WhatStoodStillOnAMovedDitherIsNotSaidToMove) {
  const auto dither = [](Coord phase) {
    return Picture([&](Point at) { return (at.x + at.y + phase) % 2 == 0 ? kBlack : kWhite; },
                   {{{10, 10, 40, 21}, kWhite}, {{100, 50, 9, 12}, kBlack}});
  };
  EXPECT_THAT(Words(dither(0), dither(1)), ::testing::Not(HasSubstr("a shape moved")));
}

TEST(ExplanationTest, AColourMapIsOneStatement) {
  const auto rocks = [](Color color, std::vector<Box> more = {}) {
    for (Coord x = 0; x < 140; x += 20) more.push_back({{x, x / 2, 4, 4}, color});
    return OnSky(more);
  };
  EXPECT_EQ(Words(rocks(kRock), rocks(kRed)), "506070 became FF0000 on 112 pixels");
  EXPECT_THAT(Words(rocks(kRock), rocks(kRed, {{{100, 5, 1, 1}, kWhite}})),
              EndsWith("506070 became FF0000; 1 at (100, 5), where 60B0C0 became FFFFFF"));
}

TEST(ExplanationTest, CountsWhatItLeavesOut) {
  std::vector<Box> dots(100);
  for (Coord i = 0; i < 100; ++i) dots[i] = {{i % 14 * 10, i / 14 * 10, 1, 1}, kRed};
  EXPECT_THAT(Words(OnSky({}), OnSky(dots)), EndsWith("; and 96 in 96 other places"));
}

TEST(ExplanationTest, ThousandsOfColoursAreToldByTheLargestChange) {
  const auto gradient = [](uint32_t blue) {
    return Picture([&](Point at) { return Rgba(at.x, at.y, blue); }, {});
  };
  EXPECT_EQ(Words(gradient(0), gradient(7)),
            "13,500 pixels in 150x90 at (0, 0): colours changed by up to 7 in a channel");
}

// The changed pixels in the part's bounds of which its statement is true.
std::set<std::pair<Coord, Coord>> Witnesses(const Change& part, const Image& before,
                                            const Image& after, const Bitmap& changed) {
  std::set<std::pair<Coord, Coord>> witnesses;
  std::map<std::pair<Color, Color>, int64_t> counts;
  for (const Recoloring& r : part.colors) counts[{r.from, r.to}] = 0;
  const auto has = [](const Image& image, Point at, Color color) {
    return !image.bounds().Contains(at) || image.At(at) == color;
  };
  ForEachIn(changed, part.bounds, [&](Point at) {
    const bool received = has(before, at - part.move, after.At(at));
    const bool sent = has(after, at + part.move, before.At(at));
    const auto count = counts.find({before.At(at), after.At(at)});
    if (count != counts.end()) ++count->second;
    if (part.kind == Change::kPictureMoved ? received
        : part.kind == Change::kShapeMoved ? received || sent
                                           : count != counts.end()) {
      witnesses.emplace(at.x, at.y);
    }
  });
  int64_t listed = 0;
  for (const Recoloring& r : part.colors) {
    listed += r.pixels;
    EXPECT_GE((counts[{r.from, r.to}]), r.pixels);
    EXPECT_TRUE(part.kind != Change::kGone || r.to == part.colors[0].to);
    EXPECT_TRUE(part.kind != Change::kAppeared || r.from == part.colors[0].from);
  }
  EXPECT_EQ(listed, part.move == Point{} ? part.pixels : 0);
  return witnesses;
}

TEST(ExplanationTest, RandomChangesAreAllAccountedForAndTrulyTold) {
  std::set<Change::Kind> kinds;
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto nudge = [&] { return Point{random.Between(-6, 6), random.Between(-6, 6)}; };
    const bool plain = random.OneIn(2);
    const Point pan = random.OneIn(5) ? nudge() : Point{};
    const Color tint = random.OneIn(6) ? 0x100 : 0;
    std::vector<Box> was;
    std::vector<Box> is = {{{random.Between(0, 149), random.Between(0, 89), 1, 1}, kWhite}};
    for (Coord count = random.Between(0, 8); count > 0; --count) {
      const Box box{Rect::Of(random.Around(kFrame), {random.Between(1, 24), random.Between(1, 24)}),
                    random.Opaque()};
      if (!random.OneIn(5)) was.push_back(box);
      if (!random.OneIn(5))
        is.push_back({box.area + pan + nudge(), random.OneIn(5) ? kRed : box.color});
    }
    const auto ground = [&](Point at) { return plain ? kSky : Terrain(at); };
    const Image before = Picture(ground, was);
    const Image after = Picture([&](Point at) { return ground(at - pan) ^ tint; }, is);
    Differ differ;
    const Bitmap& changed = differ.Compare(before, after);

    const Explanation explanation = Explain(before, after, changed);

    int64_t pixels = explanation.pixels_left_out;
    std::set<std::pair<Coord, Coord>> covered;
    for (const Change& part : explanation.parts) {
      auto witnesses = Witnesses(part, before, after, changed);
      EXPECT_GT(part.pixels, 0);
      EXPECT_GE(std::ssize(witnesses), part.pixels);
      covered.merge(witnesses);
      pixels += part.pixels;
      kinds.insert(part.kind);
    }
    EXPECT_EQ(pixels, changed.Count());
    EXPECT_GE(std::ssize(covered) + explanation.pixels_left_out, changed.Count());
  }
  EXPECT_EQ(kinds.size(), 6);
}

TEST(ClustersTest, MatchAFloodFill) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Bitmap pixels(kFrame);
    for (Coord count = random.Between(1, 90); count > 0; --count)
      pixels.Paint(Rect::Of(random.Around(kFrame), {random.Between(1, 9), 1}), kSetBits);
    Bitmap left;
    left.CopyFrom(pixels);
    std::vector<std::pair<int64_t, Rect>> expected;
    while (const std::optional<Point> first = left.First()) {
      auto& [count, bounds] = expected.emplace_back();
      std::vector<Point> open;
      const auto take = [&](Point at) {
        left.Paint(Rect::Of(at, {1, 1}), kClearBits);
        open.push_back(at);
      };
      for (take(*first); !open.empty(); ++count) {
        const Rect pixel = Rect::Of(open.back(), {1, 1});
        open.pop_back();
        bounds = Union(bounds, pixel);
        ForEachIn(left, Intersection(pixel.Grown(kClusterReach), left.bounds()), take);
      }
    }
    std::vector<std::pair<int64_t, Rect>> found;
    for (const Cluster& cluster : FindClusters(pixels))
      found.emplace_back(cluster.pixels, cluster.bounds);
    EXPECT_THAT(found, ::testing::UnorderedElementsAreArray(expected)) << seed;
  }
}

}  // namespace
}  // namespace frameproof::testing
