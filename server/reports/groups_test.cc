#include "server/reports/groups.h"

#include <functional>

#include "gmock/gmock.h"
#include "server/checks/compare/difference.h"

namespace frameproof {
namespace {

using ::testing::ElementsAre;
using ::testing::MatchesRegex;

constexpr Color kPink = 0xFFD9A0C0;
constexpr Color kPeach = 0xFFE3B2A5;
constexpr Color kRed = 0xFFFF0000;

struct Look {
  Color tile = kPink;
  Color trim = 0xFF102030;
  bool has_hud = true;
  std::vector<std::pair<Rect, Color>> marks;
};

// A striped world with a two-coloured tile here and there, under a HUD.
Image Draw(Coord camera, const Look& look) {
  Image image;
  Surface<Color>& colors = image.MakeColor({160, 96});
  for (Point at; at.y < 96; ++at.y) {
    for (at.x = 0; at.x < 160; ++at.x) {
      const Coord x = at.x + camera;
      Color color = Rgba(20, 40 + x / 5 % 7 * 20, 90);
      if (x % 170 < 16 && at.y / 16 == 3) color = x % 170 < 12 ? look.tile : look.trim;
      if (look.has_hud && Rect{13, 80, 30, 8}.Contains(at) && (at.x + at.y) % 3 != 0)
        color = kWhite;
      for (const auto& [area, mark] : look.marks) color = area.Contains(at) ? mark : color;
      colors.Row(at.y)[at.x] = color;
    }
  }
  return image;
}

// "FRAMES: WORDS" for each group of a pan in which frame i is after(i).
std::vector<std::string> Groups(int count, const std::function<Image(int)>& after) {
  pb::Report report;
  pb::CaseReport& test = *report.add_cases();
  Differ differ;
  for (int i = 0; i < count; ++i) {
    pb::Comparison& comparison = *test.add_frames()->mutable_comparison();
    Judge(Draw(i, {}), after(i), {}, {.explain = true}, differ, comparison);
    int64_t pixels = 0;
    for (const pb::Cause& cause : comparison.difference().causes()) pixels += cause.pixels();
    EXPECT_EQ(pixels, comparison.difference().changed_pixels());
  }
  GroupChanges(report);
  std::vector<std::string> lines;
  for (const pb::ChangeGroup& group : report.groups()) {
    EXPECT_EQ(std::ranges::count(test.frames(), group.id(), &pb::FrameReport::group),
              group.frames());
    lines.push_back(absl::StrCat(group.frames(), ": ", group.words()));
  }
  return lines;
}

bool IsOdd(int i) { return i % 33 == 30; }

TEST(GroupsTest, AFaultInSixFramesStandsApartFromARecoloredTile) {
  EXPECT_THAT(Groups(200, [](int i) { return Draw(i, {.tile = kPeach, .has_hud = !IsOdd(i)}); }),
              ElementsAre("6: D9A0C0 became E3B2A5, and 30x8 pixels changed at (13, 80)",
                          "194: only D9A0C0 became E3B2A5"));
}

TEST(GroupsTest, FramesThatShowOnlyPartOfATileAreOfItsGroup) {
  EXPECT_THAT(Groups(200, [](int i) { return Draw(i, {.tile = kPeach, .trim = kBlack}); }),
              ElementsAre("200: only 102030 became 000000, D9A0C0 became E3B2A5"));
}

TEST(GroupsTest, OneStrayPixelAnywhereKeepsAFrameOutOfTheLargeGroup) {
  const auto stray = [](int i) {
    Look look{.tile = kPeach};
    if (IsOdd(i)) look.marks = {{{i % 150, i % 40, 1, 1}, kRed}};
    return Draw(i, look);
  };
  EXPECT_THAT(Groups(200, stray), ElementsAre(MatchesRegex("6: .*1 pixel in 1x1 became FF0000"),
                                              MatchesRegex("194: only .*")));
}

TEST(GroupsTest, ARareChangeAllOverAFrameIsNoPartOfACommonOne) {
  const auto flash = [](int i) {
    Look look{.tile = kPeach};
    if (IsOdd(i)) look.marks = {{{0, 0, 160, 30}, kRed}};
    return Draw(i, look);
  };
  EXPECT_THAT(Groups(200, flash),
              ElementsAre(MatchesRegex("6: .*FF0000.*"), "194: only D9A0C0 became E3B2A5"));
}

TEST(GroupsTest, AFewOtherPatchesAreNotLostInTheSamePlace) {
  const auto digit = [](int i) {
    return Draw(i, {.marks = {{{14, 80, 2, 1}, IsOdd(i) ? kRed : kBlack}}});
  };
  EXPECT_THAT(Groups(200, digit),
              ElementsAre(MatchesRegex("6: .*FF0000"), MatchesRegex("194: .*000000")));
}

TEST(GroupsTest, AnInsertedScreenShiftsTheRest) {
  const auto inserted = [](int i) {
    return i == 3 ? Draw(0, {.marks = {{{0, 0, 160, 96}, kRed}}}) : Draw(i - (i > 3), {});
  };
  EXPECT_THAT(Groups(20, inserted),
              ElementsAre(MatchesRegex("1: .*"), "16: equal to the golden of the frame 1 before"));
}

}  // namespace
}  // namespace frameproof
