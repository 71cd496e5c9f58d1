#include "renderer/base/unicode.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/fonts/ascii_art.h"
#include "renderer/formats/fonts/nes.h"
#include "renderer/formats/fonts/psf.h"
#include "renderer/formats/fonts/testing.h"
#include "renderer/text/fonts/built_in.h"

namespace frameproof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const Font& BuiltIn() { return *BuiltInFont(kDefaultFont); }

// Solid glyphs, from A on.
Font Blocks(Coord line_height, std::initializer_list<GlyphMetrics> glyphs) {
  Font font;
  font.line_height = line_height;
  for (const GlyphMetrics& metrics : glyphs) {
    EXPECT_TRUE(font.AddGlyph(metrics).ok());
    font.InkPixels([](Coord, Coord) { return true; });
    font.MapNewest('A' + font.glyphs().size() - 1);
  }
  return font;
}

// As each writer's reader gives it back.
std::array<Font, 3> Copies(const Font& font) {
  const Image atlas = Must(WriteAtlas(font, ' ', 0xFF));
  return {Load(WritePsf2(font)), Load(Must(WriteAsciiArt(font))),
          Must(ReadAtlas(atlas, {.cell = CellOf(font)}))};
}

TEST(FontWritersTest, AFixedFontComesBackUnchanged) {
  for (const Font& copy : Copies(BuiltIn())) {
    for (const char32_t character : BuiltIn().Characters()) {
      EXPECT_EQ(Drawn(copy, ToUtf8(character)), Drawn(BuiltIn(), ToUtf8(character)))
          << copy.format << " " << CodePointName(character);
    }
  }
}

TEST(FontWritersTest, GlyphsWithOffsetsShareOneCell) {
  const Font font = Blocks(2, {{1, 1, -1, -1, 1}, {2, 2, 0, 1, 3}});
  EXPECT_EQ(CellOf(font), (Size{4, 4}));
  for (const Font& copy : Copies(font)) {
    EXPECT_THAT(Drawn(copy, "AB"), ElementsAre("#.......",  //
                                               "........",  //
                                               ".....##.",  //
                                               ".....##."))
        << copy.format;
  }
}

TEST(FontWritersTest, TheCellHasRoomForTracking) {
  Font font = Blocks(1, {{2, 1, 0, 0, 2}});
  font.tracking = 1;
  EXPECT_EQ(Must(WriteAsciiArt(font)), "A\n##.\n");
}

TEST(FontWritersTest, RefuseWhatCouldNotBeReadBack) {
  const Font font = Blocks(1, {{1, 1, -1000, 0, 1000}});
  EXPECT_THAT(ErrorOf(WriteAsciiArt(font)), HasSubstr("the width of the font's cell: 2000"));
  EXPECT_FALSE(WriteAtlas(font, 'A', 'A').ok());
  EXPECT_FALSE(CheckFitsPsf2(font).ok());
  EXPECT_TRUE(CheckFitsPsf2(BuiltIn()).ok());
  EXPECT_THAT(ErrorOf(WriteAtlas(BuiltIn(), 'B', 'A')), HasSubstr("not a range"));
  EXPECT_THAT(ErrorOf(WriteAtlas(BuiltIn(), 0, 0xFFFF)),
              StartsWith("an atlas of 65536 cells: height"));
}

TEST(FontWritersTest, AnAtlasKeepsItsBlankCells) {
  const Image atlas = Must(WriteAtlas(Blocks(8, {{1, 1, 0, 0, 6}}), ' ', '_'));
  ASSERT_EQ(atlas.size(), (Size{96, 32}));
  EXPECT_EQ(atlas.At({0, 0}), kClear);
  EXPECT_EQ(atlas.At({6, 16}), kWhite);
}

TEST(FontWritersTest, PsfPadsRowsToWholeBytes) {
  const std::string file = WritePsf2(Blocks(16, {{12, 16, 0, 0, 12}}));
  EXPECT_EQ(LittleEndian(file, 20), 32);
  EXPECT_EQ(file.substr(32, 2), "\xFF\xF0");
  EXPECT_EQ(file.substr(64), "A\xFF");
}

TEST(NesTest, TheLowestBitIsLeftmost) {
  Image image;
  image.MakeOneBit(kNesStripSize).Set({80, 14});
  std::string expected(768, '\0');
  expected[458] = 1;
  EXPECT_EQ(Must(WriteNesStrip(image)), expected);
}

TEST(NesTest, AMirroredRowShiftsIntoTwoBytes) {
  const Font font = Load("A\n#..#.###\n");
  EXPECT_EQ(Must(WriteNesFont(font)).glyphs.substr(8 * ('A' - 32), 2), Little(1, {0xE9, 0}));
  Image image;
  Bitmap& bits = image.MakeOneBit(kNesStripSize);
  bits.Set({56, 10});
  bits.Set({58, 10});
  EXPECT_EQ(Must(WriteNesStrip(image)).substr(327, 2), Little(1, {0x05, 0}));
  ForEachInkPixel(font, *font.Find('A'), {60, 10}, [&](Point at) { bits.Set(at); });
  EXPECT_EQ(Must(WriteNesStrip(image)).substr(327, 2), "\x95\x0E");
}

TEST(NesTest, PlayingTheStripThroughTheTilesGivesThePicture) {
  Random random(1);
  Image image;
  Bitmap& bits = image.MakeOneBit(kNesStripSize);
  for (int i = 0; i < 5000; ++i) bits.Set(random.Around(kNesStripSize));
  const std::string strip = Must(WriteNesStrip(image));
  const std::string tiles = NesTileTable();
  ASSERT_EQ(strip.size(), 768);
  ASSERT_EQ(tiles.size(), 4096);

  Image played;
  Bitmap& screen = played.MakeOneBit(kNesStripSize);
  for (Coord y = 0; y < 24; ++y) {
    for (Coord x = 0; x < 256; ++x) {
      const uint8_t* row = Unsigned(tiles) + 16 * Unsigned(strip)[32 * y + x / 8] + y % 8;
      if (((row[0] | row[8]) & 0x80 >> x % 8) != 0) screen.Set({x, y});
    }
  }
  EXPECT_EQ(FirstDifference(played, image), "");
}

TEST(NesTest, TheFontStandsInForMissingCharactersAsTextDoes) {
  const NesFont nes = Must(WriteNesFont(Load("A   ?\n##. ..#\n", {.proportional = true})));
  ASSERT_EQ(nes.glyphs.size(), 768);
  ASSERT_EQ(nes.widths.size(), 96);
  EXPECT_EQ(nes.glyphs[0], 0);
  EXPECT_EQ(nes.glyphs[8 * ('a' - 32)], 3);
  EXPECT_EQ(nes.widths['a' - 32], 3);
  EXPECT_EQ(nes.glyphs[8 * ('Z' - 32)], 1);
  EXPECT_EQ(nes.widths['Z' - 32], 2);
}

TEST(NesTest, RefusesWhatTheConsoleCannotShow) {
  EXPECT_EQ(ErrorOf(WriteNesFont(Blocks(8, {{9, 8, 0, 0, 9}}))),
            "U+0041: its ink is 9x8 at (0, 0), and a NES glyph must fit in 8x8");
  Image image;
  image.MakeOneBit({256, 25});
  EXPECT_EQ(ErrorOf(WriteNesStrip(image)), "a NES strip is 256x24, not 256x25");
  std::fill_n(image.MakeColor(kNesStripSize).Row(0), kNesStripSize.area(), Rgba(255, 0, 0));
  EXPECT_THAT(ErrorOf(WriteNesStrip(image)), HasSubstr("(0, 0) is #FF0000"));
}

}  // namespace
}  // namespace frameproof::testing
