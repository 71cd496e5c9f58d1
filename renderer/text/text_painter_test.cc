#include "renderer/text/text_painter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "renderer/pixels/color_canvas.h"
#include "renderer/pixels/testing.h"
#include "renderer/text/fonts/built_in.h"

namespace frameproof {
namespace {

using ::testing::ElementsAre;
using Picture = std::vector<std::string>;

// Each colour's blue channel is the letter that stands for it in a picture.
constexpr Color Shown(char letter) { return Rgba(0, 0, letter); }
constexpr Paint kInk{Shown('#')};
constexpr Paint kShadow{Shown('s')};
constexpr Paint kOutline{Shown('o')};
constexpr Paint kBackground{Shown('-')};

// One glyph: an L of 2x2 pixels, that advances by 3.
Font Corner(char32_t character = 'L') {
  Font font;
  font.line_height = font.baseline = 2;
  EXPECT_TRUE(font.AddGlyph({2, 2, 0, 0, 3}).ok());
  font.InkPixels([](Coord x, Coord y) { return x == 0 || y == 1; });
  font.MapNewest(character);
  return font;
}

Font ColoredCorner() {
  Font font = Corner();
  Surface<Color> colors({2, 2});
  std::ranges::copy(std::array{Shown('b'), kClear, Shown('d'), Shown('f')}, colors.Row(0));
  font.picture.emplace(std::move(colors));
  return font;
}

Picture Painted(const PlacedText& text, Size size, const Rect& clip = kEverywhere) {
  Surface<Color> surface(size);
  ColorCanvas<Color> canvas;
  canvas.Attach(surface);
  canvas.Clear(Shown('.'));
  canvas.set_clip(Intersection(clip, canvas.clip()));
  TextPainter().Draw(text, canvas);
  Picture rows(size.height);
  for (Coord y = 0; y < size.height; ++y) {
    for (Coord x = 0; x < size.width; ++x) rows[y] += static_cast<char>(Blue(surface.Row(y)[x]));
  }
  return rows;
}

// Draws at (1, 1).
Picture Draw(absl::string_view words, const TextStyle& style, Size size,
             const Font& font = Corner(), int64_t tick = 0) {
  const Font fallback = Corner('F');
  TextLayout layout;
  layout.Set(words, std::array{&font, &fallback}, {});
  return Painted({layout, style, {1, 1}, {}, tick}, size);
}

TEST(TextPainterTest, AGlyphMayBeWiderThanAWord) {
  Font font;
  font.line_height = font.baseline = 1;
  ASSERT_TRUE(font.AddGlyph({130, 1, 0, 0, 131}).ok());
  font.InkPixels([](Coord, Coord) { return true; });
  font.MapNewest('W');
  const std::string bar(130, '#');
  EXPECT_EQ(Draw("WFW", {.ink = kInk}, {267, 2}, font)[1], "." + bar + ".##." + bar + "..");
}

TEST(TextPainterTest, TheShadowLiesUnderTheGlyphs) {
  EXPECT_THAT(Draw("LL", {.ink = kInk, .shadow = kShadow}, {7, 4}),
              ElementsAre(".......",  //
                          ".#..#..",  //
                          ".##.##.",  //
                          "..ss.ss"));
}

TEST(TextPainterTest, TheOutlineSurroundsTheGlyphsAndCastsTheShadow) {
  EXPECT_THAT(Draw("L", {.ink = kInk, .shadow = kShadow, .outline = kOutline}, {5, 5}),
              ElementsAre("ooo..",  //
                          "o#oo.",  //
                          "o##os",  //
                          "oooos",  //
                          ".ssss"));
}

TEST(TextPainterTest, TheBackgroundIsPadded) {
  EXPECT_THAT(Draw("L", {.ink = kInk, .background = kBackground, .padding = 1}, {6, 5}),
              ElementsAre("-----.",  //
                          "-#---.",  //
                          "-##--.",  //
                          "-----.",  //
                          "......"));
}

TEST(TextPainterTest, EffectsGrowWithTheScale) {
  EXPECT_THAT(Draw("L", {.ink = kInk, .shadow = kShadow, .scale = 2}, {7, 7}),
              ElementsAre(".......",  //
                          ".##....",  //
                          ".##....",  //
                          ".####..",  //
                          ".####..",  //
                          "...ssss",  //
                          "...ssss"));
}

TEST(TextPainterTest, TheWaveMovesWithTheTick) {
  const TextStyle style{.ink = kInk, .wave = {.amplitude = 1, .length = 4, .period = 4}};
  EXPECT_THAT(Draw("LLLL", style, {12, 4}),
              ElementsAre("....#.......",  //
                          ".#..##.#....",  //
                          ".##....##.#.",  //
                          "..........##"));
  EXPECT_THAT(Draw("LLLL", style, {12, 4}, Corner(), 1),
              ElementsAre(".#..........",  //
                          ".##.#.....#.",  //
                          "....##.#..##",  //
                          ".......##..."));
}

TEST(TextPainterTest, OwnColoursTakeATint) {
  TextStyle style{.ink = kInk, .own_colors = true};
  EXPECT_THAT(Draw("L", style, {3, 3}, ColoredCorner()), ElementsAre("...", ".b.", ".df"));
  // Half of "b", "d" and "f" is "1", "2" and "3".
  style.tint = Rgba(128, 128, 128);
  EXPECT_THAT(Draw("L", style, {3, 3}, ColoredCorner()), ElementsAre("...", ".1.", ".23"));
}

TEST(TextPainterTest, AFallbackWithNoColoursOfItsOwnIsInked) {
  EXPECT_THAT(Draw("LF", {.ink = kInk, .own_colors = true}, {6, 3}, ColoredCorner()),
              ElementsAre("......", ".b..#.", ".df.##"));
}

TEST(TextPainterTest, ClippingChangesNoPixelAndNothingLeavesTheExtent) {
  constexpr Size kSize{150, 40};
  TextLayout layout;
  layout.Set("Wj|_ gy@#\nÉ wide enough", std::array{BuiltInFont(kDefaultFont)}, {});
  for (int seed = 0; seed < 200; ++seed) {
    testing::Random random(seed);
    TextStyle style{.ink = kInk,
                    .padding = random.Between(0, 2),
                    .scale = random.Between(1, 3),
                    .wave = {.amplitude = random.Between(0, 2)}};
    if (random.OneIn(2)) style.shadow = kShadow;
    if (random.OneIn(2)) style.outline = kOutline;
    if (random.OneIn(4)) style.background = kBackground;
    const PlacedText text{layout, style, random.Around({20, 10}), {}, seed};
    const Rect clip =
        Rect::Of(random.Around({60, 10}), {random.Between(1, 90), random.Between(1, 30)});
    const Rect extent = text.Extent();

    Picture expected = Painted(text, kSize);
    for (Coord y = 0; y < kSize.height; ++y) {
      for (Coord x = 0; x < kSize.width; ++x) {
        ASSERT_TRUE(expected[y][x] == '.' || extent.Contains(Point{x, y})) << "seed " << seed;
        if (!clip.Contains(Point{x, y})) expected[y][x] = '.';
      }
    }
    ASSERT_EQ(Painted(text, kSize, clip), expected) << "seed " << seed;
  }
}

}  // namespace
}  // namespace frameproof
