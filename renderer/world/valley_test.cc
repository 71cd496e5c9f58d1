#include "renderer/world/valley.h"

#include <set>

#include "gtest/gtest.h"
#include "renderer/pixels/color_canvas.h"
#include "renderer/world/valley_painter.h"
#include "renderer/world/valley_palette.h"

namespace frameproof {
namespace {

int64_t CountWet(const Valley& valley, int64_t tick) {
  int64_t wet = 0;
  const Size size = valley.bounds().size();
  for (Coord i = 0; i < size.area(); ++i)
    wet += valley.IsWet({i % size.width, i / size.width}, tick);
  return wet;
}

TEST(ValleyTest, EverySeedHasEachTerrainAndASpringThatSeeps) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const Valley valley({}, seed);
    std::set<Terrain> kinds;
    for (Coord i = 0; i < 96; ++i) kinds.insert(Terrain{valley.At({i % 12, i / 12}).terrain});
    EXPECT_EQ(kinds.size(), 4) << seed;
    EXPECT_GT(valley.WaterCount(120), valley.WaterCount(0)) << seed;
    EXPECT_EQ(valley.Population(), 10) << seed;
  }
}

TEST(ValleyTest, TheWaterCountIsTheWetCellsAtAnySizeAndTick) {
  for (const Size cells : {Size{1, 1}, Size{1, 30}, Size{12, 8}, Size{61, 45}}) {
    const Valley valley({.cells = cells}, 9);
    for (const int64_t tick : {0, 19, 20, 160, 300, 2'000'000'111}) {
      EXPECT_EQ(valley.WaterCount(tick), CountWet(valley, tick));
    }
  }
}

TEST(ValleyTest, WalkersStartWhereSpawnedAndKeepToDryLandOneStepAtATime) {
  const Valley valley({.shrubs = {{5, 3}}, .walkers = {{1, 1}}}, 2);
  EXPECT_EQ(valley.Population(), 2);
  EXPECT_TRUE(valley.At({5, 3}).shrub);
  std::vector<Valley::Stride> strides;
  Point at{1, 1};
  std::set<std::pair<Coord, Coord>> visited;
  for (int64_t tick = 0; tick < 4000; tick += Valley::kTicksPerStep) {
    valley.WalkersNear(valley.bounds(), tick, strides);
    ASSERT_EQ(strides.size(), 1);
    ASSERT_EQ(strides[0].from, at);
    at = strides[0].to;
    ASSERT_LE(std::abs(at.x - strides[0].from.x) + std::abs(at.y - strides[0].from.y), 1);
    ASSERT_TRUE(valley.bounds().Contains(at) && !valley.IsWet(at, tick));
    visited.emplace(at.x, at.y);
  }
  EXPECT_GT(visited.size(), 1);
}

TEST(ValleyTest, EachPartStaysInItsExtent) {
  const ValleyArt art;
  Surface<Color> pixels({640, 400});
  ColorCanvas<Color> canvas;
  std::vector<Valley::Stride> walkers;
  constexpr Point kOrigin{100, 60};
  for (uint64_t seed = 0; seed < 12; ++seed) {
    const Valley valley({.shrubs = {{0, 0}, {11, 7}}, .walkers = {{0, 7}, {11, 0}}}, seed);
    for (const ValleyPart part : {ValleyPart::kSky, ValleyPart::kMountains, ValleyPart::kTerrain,
                                  ValleyPart::kWater, ValleyPart::kCreatures}) {
      canvas.Attach(pixels);
      canvas.Clear(kClear);
      ValleyPainter(art, valley, static_cast<int64_t>(seed) * 15, kOrigin, canvas, walkers)
          .Draw(part);
      canvas.set_clip(
          Intersection(ValleyPainter::ExtentOf(part, art, valley) + kOrigin, canvas.clip()));
      canvas.Clear(kClear);
      EXPECT_EQ(std::count(pixels.Row(0), pixels.Row(pixels.height()), kClear),
                pixels.size().area());
    }
  }
}

TEST(ValleyTest, ItsPatternMapIsValid) {
  const PatternMapProblems problems = Validate(valley::Patterns(), valley::NamedColors());
  EXPECT_EQ(problems.errors, std::vector<std::string>());
  EXPECT_EQ(problems.warnings, std::vector<std::string>());
}

}  // namespace
}  // namespace frameproof
