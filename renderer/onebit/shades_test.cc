#include "renderer/onebit/shades.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "renderer/onebit/one_bit_canvas.h"
#include "renderer/onebit/pattern_map.h"
#include "renderer/onebit/patterns.h"
#include "renderer/pixels/testing.h"

namespace frameproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(PatternTest, NamesGiveTheirRows) {
  const std::pair<const char*, std::array<uint8_t, 4>> named[] = {
      {"Black", {0, 0, 0, 0}},
      {"White", {0xFF, 0xFF, 0xFF, 0xFF}},
      {"Dither25", {0x55, 0xFF, 0x55, 0xFF}},
      {"Dither50", {0x55, 0xAA, 0x55, 0xAA}},
      {"Dither75", {0x00, 0xAA, 0x00, 0xAA}},
      {"DiagonalUp", {0x77, 0xEE, 0xDD, 0xBB}},
      {"DiagonalDown", {0x77, 0xBB, 0xDD, 0xEE}},
      {"HLines", {0x00, 0xFF, 0xFF, 0xFF}},
      {"VLines", {0x77, 0x77, 0x77, 0x77}},
      {"Checker2", {0x33, 0x33, 0xCC, 0xCC}},
      {"Dots", {0x77, 0xFF, 0xDD, 0xFF}},
      {"Inverted(Dots)", {0x88, 0x00, 0x22, 0x00}},
      {"Inverted(Inverted(Dots))", {0x77, 0xFF, 0xDD, 0xFF}}};
  for (const auto& [name, rows] : named) {
    const Pattern pattern = patterns::Parse(name).value();
    for (Coord y = -8; y < 8; ++y) EXPECT_EQ(ReverseBits(pattern.Row(y)), rows[y & 3]) << name;
  }
  for (const char* bad : {"", "dots", "Inverted()", "Inverted(Dots", "Dots)"}) {
    EXPECT_THAT(std::string(patterns::Parse(bad).status().message()), HasSubstr("not a pattern"));
  }
}

TEST(PatternTest, DitherGainsWhiteWithLight) {
  EXPECT_EQ(ReverseBits(patterns::Dithered(128).Row(0)), 0x55);
  EXPECT_EQ(ReverseBits(patterns::Dithered(128).Row(1)), 0xAA);
  EXPECT_EQ(ReverseBits(patterns::Dithered(64).Row(0)), 0x00);
  EXPECT_EQ(ReverseBits(patterns::Dithered(64).Row(1)), 0xAA);
  for (const auto by_level : {patterns::Dithered, patterns::Passing}) {
    EXPECT_EQ(by_level(0), patterns::kBlack);
    EXPECT_EQ(by_level(255), patterns::kWhite);
    for (uint32_t level = 1; level < 256; ++level) {
      EXPECT_EQ(by_level(level - 1) | by_level(level), by_level(level)) << level;
    }
  }
}

TEST(InkShadesTest, EightColorsAreInksForEveryUse) {
  const std::pair<Color, Shade> inks[] = {
      {0xFFFFFF, {patterns::kWhite}},       {0x000000, {patterns::kBlack}},
      {0x010101, {patterns::kBlack, true}}, {0x808080, {patterns::kDither50}},
      {0xE0E0E0, {patterns::kDots}},        {0xC0C0C0, {patterns::kDiagonalDown}},
      {0x404040, {patterns::kChecker2}},    {0xFF00FF, {patterns::kBlack, false, true}}};
  for (const auto& [color, shade] : inks) {
    for (const Use use : {Use::kBackground, Use::kGlyph, Use::kShape}) {
      EXPECT_EQ(InkShades().Of(color | kBlack, use), shade) << HexColor(color);
    }
  }
}

TEST(InkShadesTest, OtherColorsAreBlackOrWhite) {
  EXPECT_EQ(InkShades().Of(0xFF00DA00, Use::kShape), Shade{patterns::kBlack});
  EXPECT_EQ(InkShades().Of(0xFF00DB00, Use::kShape), Shade{patterns::kWhite});
}

class PatternMapTest : public ::testing::Test {
 protected:
  static constexpr Color kInk = 0xFF102030;
  static constexpr Color kSea = 0xFF0000FF;

  std::vector<std::string> Errors() const { return Validate(def_, palette_).errors; }

  std::vector<NamedColor> palette_ = {{"ink", kInk}, {"sea", kSea}};
  PatternMapDef def_ = {
      .roles = {{"ink", patterns::kBlack, patterns::kWhite, true}, {"sea", patterns::kDither50}},
      .distinct = {{"ink", "sea"}},
      .text = {"ink"}};
};

TEST_F(PatternMapTest, BackgroundsUseBgWhichDefaultsToFg) {
  const PatternMap map(def_, palette_);
  EXPECT_EQ(map.Of(kInk, Use::kBackground), Shade{patterns::kWhite});
  EXPECT_EQ(map.Of(kInk, Use::kGlyph), (Shade{patterns::kBlack, true}));
  EXPECT_EQ(map.Of(kInk, Use::kShape).pattern, patterns::kBlack);
  EXPECT_EQ(map.Of(kSea, Use::kBackground), Shade{patterns::kDither50});
}

TEST_F(PatternMapTest, ThePalettesFirstMappedRoleWins) {
  palette_ = {{"unmapped", kSea}, {"sea", kSea}, {"ink", kSea}};
  EXPECT_EQ(PatternMap(def_, palette_).Of(kSea, Use::kGlyph), Shade{patterns::kDither50});
}

TEST_F(PatternMapTest, UnmappedGlyphsAreWhiteFromLuminance128) {
  EXPECT_EQ(PatternMap().Of(0xFF7F7F7F, Use::kGlyph), Shade{patterns::kBlack});
  EXPECT_EQ(PatternMap().Of(0xFF808080, Use::kGlyph), Shade{patterns::kWhite});
  EXPECT_EQ(PatternMap().Of(0xFF808080, Use::kShape), Shade{patterns::kDither50});
}

TEST_F(PatternMapTest, ASoundMapHasNoProblems) {
  EXPECT_THAT(Errors(), IsEmpty());
  EXPECT_THAT(Validate(def_, palette_).warnings, IsEmpty());
}

TEST_F(PatternMapTest, DistinctGroupsNeedTwoDifferentRoles) {
  def_.distinct = {{"ink"}, {"ink", "sea", "ink"}};
  EXPECT_THAT(Errors(), ElementsAre(HasSubstr("at least two"), HasSubstr("repeats \"ink\"")));
}

TEST_F(PatternMapTest, EveryPaletteRoleNeedsPatternsOnce) {
  palette_.push_back({"sand", kWhite});
  def_.roles.push_back(def_.roles[1]);
  EXPECT_THAT(Errors(),
              ElementsAre(HasSubstr("\"sand\" has no patterns"), HasSubstr("\"sea\" twice")));
}

TEST_F(PatternMapTest, EveryListNamesOnlyPaletteRoles) {
  def_.roles.push_back({"a"});
  def_.distinct[0].push_back("b");
  def_.text.push_back("c");
  EXPECT_THAT(Errors(),
              ElementsAre(HasSubstr("roles names \"a\""), HasSubstr("distinct names \"b\""),
                          HasSubstr("text names \"c\"")));
}

TEST_F(PatternMapTest, RolesOfOneColorMustLookAlike) {
  palette_.push_back({"lake", kSea});
  def_.roles.push_back({"lake", patterns::kDither50, patterns::kDither50});
  EXPECT_THAT(Errors(), IsEmpty());
  const PatternMapDef::Role unlike[] = {
      {"lake", patterns::kDots, patterns::kDither50},
      {"lake", patterns::kDither50, patterns::kDots},
      {.name = "lake", .fg = patterns::kDither50, .edge = true},
      {.name = "lake", .fg = patterns::kDither50, .invert = true}};
  for (const PatternMapDef::Role& role : unlike) {
    def_.roles.back() = role;
    EXPECT_THAT(Errors(), ElementsAre(HasSubstr("\"sea\" and \"lake\" are both 0000FF")));
  }
}

TEST_F(PatternMapTest, DistinctPatternsMustDifferHoweverTheyAreShifted) {
  def_.roles[0].fg = ~patterns::kDither50;
  EXPECT_THAT(Errors(), ElementsAre(HasSubstr("equal when shifted")));
  EXPECT_TRUE(patterns::EqualUnderShift({1}, {uint64_t{1} << 46}));
  EXPECT_FALSE(patterns::EqualUnderShift(patterns::kDiagonalUp, patterns::kDiagonalDown));
}

TEST_F(PatternMapTest, TextMayNotInvert) {
  def_.roles[0].invert = true;
  EXPECT_THAT(Errors(), ElementsAre(HasSubstr("\"ink\" has invert")));
}

TEST_F(PatternMapTest, TextThatIsNotPlainGetsAWarning) {
  def_.roles[0] = {"ink", patterns::kWhite, patterns::kBlack};
  def_.text.push_back("sea");
  EXPECT_THAT(Errors(), IsEmpty());
  EXPECT_THAT(Validate(def_, palette_).warnings, ElementsAre(HasSubstr("\"sea\" is neither")));
}

TEST(OneBitCanvasTest, SpritesLookTheSameFromColorsAndFromIndices) {
  testing::Random random(1);
  const std::array<Color, 4> choices = {kClear, kBlack, 0xFF808080, 0xFFFF0000};
  Surface<Color> colors({70, 9});
  for (Color& color : std::span(colors.Row(0), 70 * 9)) color = choices[random.Between(0, 3)];
  Sheet sheet(std::move(colors));
  Palette palette;
  ASSERT_TRUE(IndexColors(sheet.colors, 8, true, palette, sheet.indices));
  const PatternMap shades;
  const PalettePatterns tables = PatternsOf(palette, shades);

  const Point at{59, 3};
  const Rect clip{61, 0, 66, 10};
  Bitmap expected({140, 12});
  for (Coord y = at.y; y < clip.bottom(); ++y) {
    for (Coord x = clip.x; x < clip.right(); ++x) {
      const Color color = sheet.colors.Row(y - at.y)[x - at.x];
      if (patterns::Dithered(Light(color)).At({x, y})) expected.Set({x, y});
    }
  }
  for (const PalettePatterns* patterns : {&tables, static_cast<const PalettePatterns*>(nullptr)}) {
    Bitmap frame(expected.size());
    OneBitCanvas canvas;
    canvas.Attach(frame, shades, patterns);
    canvas.set_clip(clip);
    canvas.Blit({.sheet = &sheet, .source = {0, 0, 70, 9}}, at);
    EXPECT_EQ(testing::AsciiRows(frame), testing::AsciiRows(expected));
  }
}

}  // namespace
}  // namespace frameproof
