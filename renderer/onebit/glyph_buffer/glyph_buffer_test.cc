#include "renderer/onebit/glyph_buffer/glyph_buffer.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "renderer/base/unicode.h"
#include "renderer/onebit/glyph_buffer/dirty_tiles.h"
#include "renderer/onebit/glyph_buffer/glyph_list.h"
#include "renderer/onebit/glyph_buffer/glyph_renderer.h"
#include "renderer/onebit/pattern_map.h"
#include "renderer/onebit/row_mask.h"
#include "renderer/pixels/color_canvas.h"
#include "renderer/pixels/testing.h"
#include "renderer/text/fonts/built_in.h"

namespace frameproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Bytes = std::vector<uint8_t>;

constexpr Color kRed = 0xFFFF0000;
constexpr Color kBlue = 0xFF0000FF;
constexpr ItemLayer kUnder = ItemLayer::kUnder;
constexpr ItemLayer kOver = ItemLayer::kOver;

template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return std::string(result.status().message());
}

// Adds a glyph whose first row is `top_row`.
void AddGlyph(Font& font, char32_t character, const GlyphMetrics& metrics, const Bytes& top_row) {
  ASSERT_TRUE(font.AddGlyph(metrics).ok());
  font.InkRows(top_row.data(), 0);
  font.MapNewest(character);
}

Font TinyFont() {
  Font font;
  font.line_height = 16;
  AddGlyph(font, '.', {8, 1, 0, 0, 8}, {0x80});
  AddGlyph(font, '?', {8, 1, 0, 0, 8}, {0x0F});
  AddGlyph(font, ' ', {8, 1, 0, 0, 8}, {0xFF});
  AddGlyph(font, U'日', {16, 1, 0, 0, 16}, {0xC3, 0x81});
  AddGlyph(font, U'☎', {16, 1, 0, 0, 16}, {0x11, 0x22});
  return font;
}

class GlyphBufferTest : public ::testing::Test {
 protected:
  // The first cells of a row, with "+" for a continuation.
  std::string Text(Coord y, Coord count) const {
    std::string text;
    for (Coord x = 0; x < count; ++x) {
      const char32_t character = buffer_.At({x, y}).character;
      text += character == kContinuation ? "+" : ToUtf8(character);
    }
    return text;
  }

  // Renders, and gives some of the device's bytes in reading order. `area` is in bytes and rows.
  std::string Hex(const Rect& area, const Shades& shades = InkShades()) {
    Bitmap frame({400, 240});
    GlyphRenderer({&font_, &images_}, shades).Render(buffer_, frame);
    device_.assign(12480, 0xFF);
    frame.WriteRows({device_.data(), 52});
    std::string hex;
    for (Coord y = area.y; y < area.bottom(); ++y) {
      for (Coord x = area.x; x < area.right(); ++x)
        absl::StrAppendFormat(&hex, " %02X", device_[52 * y + x]);
    }
    return hex.substr(1);
  }

  // Draws in colour over blue, and gives the start of the first row.
  std::vector<Color> Colors(Coord count) {
    Surface<Color> surface({40, 20});
    ColorCanvas<Color> canvas;
    canvas.Attach(surface);
    canvas.Clear(kBlue);
    GlyphBufferPainter().Draw(buffer_, {&font_, &images_}, {}, canvas);
    return {surface.Row(0), surface.Row(0) + count};
  }

  void FillBlack() { buffer_.Fill(Rect::Of(buffer_.grid()), {.bg = kBlack}); }
  void SetImage(const Bytes& bits, const Bytes& mask = {}, Size source_size = {}) {
    images_.Set(0, OneBitImage::FromRows({8, std::ssize(bits)}, bits, mask, source_size).value());
  }
  std::string SpriteHex(const SpriteItem& sprite, const Rect& area = {0, 0, 1, 1}) {
    buffer_.ClearItems();
    buffer_.AddSprite(kUnder, sprite);
    return Hex(area);
  }

  Font source_ = TinyFont();
  CellFont font_ = CellFont::Create(source_).value();
  Images images_;
  GlyphBuffer buffer_;
  Bytes device_;
};

TEST_F(GlyphBufferTest, RefusesSizesPastTheLimits) {
  EXPECT_THAT(ErrorOf(GlyphBuffer::Create({0, 1}, {8, 16})), HasSubstr("columns: 0"));
  EXPECT_THAT(ErrorOf(GlyphBuffer::Create({1, 1025}, {8, 16})), HasSubstr("rows: 1025"));
  EXPECT_THAT(ErrorOf(GlyphBuffer::Create({1, 1}, {65, 16})), HasSubstr("cell width: 65"));
  EXPECT_THAT(ErrorOf(GlyphBuffer::Create({4096, 4096}, {1, 1})), HasSubstr("number of cells"));
}

TEST_F(GlyphBufferTest, PrintsUtf8AndClipsIt) {
  EXPECT_EQ(buffer_.Print({-1, 0}, "xé\u00A0日\xFF\uFFFF\nabc", {.fg = kRed, .see_through = true}),
            (Point{2, 1}));
  EXPECT_EQ(Text(0, 7), "é 日+\uFFFD\uFFFD ");
  EXPECT_EQ(Text(1, 3), "bc ");
  EXPECT_EQ(buffer_.At({3, 0}), (Cell{kContinuation, kRed, kWhite, true}));
}

TEST_F(GlyphBufferTest, OverwritingHalfAWideGlyphBlanksTheOther) {
  buffer_.Print({}, "日日日日");
  buffer_.Set({0, 0}, {'a'});
  buffer_.Set({3, 0}, {'b'});
  buffer_.Print({5, 0}, "本");
  EXPECT_EQ(Text(0, 8), "a  b 本+ ");
}

TEST_F(GlyphBufferTest, AWideGlyphThatStraddlesTheEdgeIsNotPrinted) {
  buffer_ = GlyphBuffer::Create({3, 1}, {8, 16}).value();
  buffer_.Print({}, "abc");
  buffer_.Print({-1, 0}, "日x日");
  EXPECT_EQ(Text(0, 3), "axc");
}

TEST_F(GlyphBufferTest, BlitMayOverlapItselfAndDropsLoneHalves) {
  buffer_.Print({}, "日ab日日");
  buffer_.Blit(buffer_, {1, 0, 4, 1}, {3, 0});
  EXPECT_EQ(Text(0, 8), "日+a ab  ");
}

TEST_F(GlyphBufferTest, ItemsAreClippedAndEmptyOnesDropped) {
  buffer_.AddRectangle(kUnder, {400, 0, 5, 5}, kBlack);
  buffer_.AddSprite(kUnder, {.source = {0, 0, 0, 4}, .dest = {0, 0, 4, 4}});
  buffer_.AddSprite(kUnder, {.source = {0, 0, 4, 4}, .dest = {-2, 0, 9, 9}}, {-5, 1, 20, 2});
  ASSERT_EQ(buffer_.items().size(), 1);
  EXPECT_EQ(buffer_.items()[0].clip, (Rect{0, 1, 7, 2}));
}

TEST_F(GlyphBufferTest, FillAndBlitCutItemsButPrintingDoesNot) {
  buffer_.AddRectangle(kOver, {4, 4, 40, 40}, kBlack);
  buffer_.Fill({1, 1, 1, 1}, {});
  buffer_.Print({2, 1}, " ");
  buffer_.Blit(GlyphBuffer(), {0, 0, 1, 1}, {3, 1});
  EXPECT_EQ(Hex({0, 15, 6, 2}), "F0 00 00 00 00 0F F0 FF 00 FF 00 0F");
  EXPECT_EQ(Hex({0, 31, 6, 2}), "F0 FF 00 FF 00 0F F0 00 00 00 00 0F");
}

TEST_F(GlyphBufferTest, TheLastPixelIsInByte12477) {
  buffer_.AddRectangle(kUnder, {399, 239, 1, 1}, kBlack);
  EXPECT_EQ(Hex({49, 239, 3, 1}), "FE FF FF");
  EXPECT_EQ(device_[12477], 0xFE);
  EXPECT_EQ(std::ranges::count(device_, 0xFF), 12479);
}

TEST_F(GlyphBufferTest, RectanglesTakeTheirInk) {
  buffer_.AddRectangle(kUnder, {3, 0, 10, 1}, kBlack);
  EXPECT_EQ(Hex({0, 0, 2, 1}), "E0 07");
  buffer_.AddRectangle(kUnder, {3, 0, 10, 1}, InkShades::kGrey);
  EXPECT_EQ(Hex({0, 0, 2, 1}), "F5 57");
}

TEST_F(GlyphBufferTest, InvertingOverlapsCancel) {
  buffer_.AddRectangle(kUnder, {0, 0, 6, 1}, InkShades::kInvert);
  buffer_.AddRectangle(kOver, {4, 0, 6, 1}, InkShades::kInvert);
  EXPECT_EQ(Hex({0, 0, 2, 1}), "0C 3F");
}

TEST_F(GlyphBufferTest, EdgesSpillIntoEightNeighbours) {
  FillBlack();
  buffer_.Set({1, 1}, {'.', InkShades::kBlackEdged, kBlack});
  EXPECT_EQ(Hex({0, 14, 2, 5}), "00 00 01 C0 01 40 01 C0 00 00");
}

TEST_F(GlyphBufferTest, MissingCharactersDrawAQuestionMarkAndSpacesNothing) {
  buffer_.Print({}, "x 日本☎");
  buffer_.Print({7, 0}, "☎", {}, &font_);
  EXPECT_EQ(Hex({0, 0, 9, 1}), "F0 FF 3C 7E F0 FF F0 EE DD");
}

TEST_F(GlyphBufferTest, MasksLeavePixelsAlone) {
  SetImage({0xCC}, {0xF0});
  const SpriteItem sprite{.source = {0, 0, 8, 1}, .dest = {0, 0, 8, 1}};
  EXPECT_EQ(SpriteHex(sprite), "CF");
  FillBlack();
  EXPECT_EQ(SpriteHex(sprite), "C0");
}

TEST_F(GlyphBufferTest, OpacityBrightnessAndPaintsAreScreens) {
  FillBlack();
  SetImage({0xFF, 0xFF});
  const Rect all{0, 0, 8, 2};
  const Rect rows{0, 0, 1, 2};
  EXPECT_EQ(SpriteHex({.source = all, .dest = all, .opacity = 128}, rows), "AA 55");
  EXPECT_EQ(SpriteHex({.source = all, .dest = all, .brightness = 128}, rows), "AA 55");
  EXPECT_EQ(
      SpriteHex({.source = all, .dest = all, .brightness = 0, .paint = SpritePaint::kDimmed}, rows),
      "55 AA");
  EXPECT_EQ(SpriteHex({.source = all,
                       .dest = all,
                       .brightness = 0,
                       .paint = SpritePaint::kSolid,
                       .color = InkShades::kDashes},
                      rows),
            "33 33");
  EXPECT_EQ(SpriteHex({.image = 9, .source = all, .dest = all}, rows), "55 AA");
}

TEST_F(GlyphBufferTest, SpritesSampleAtPixelCentres) {
  SetImage({0x4B});
  EXPECT_EQ(SpriteHex({.source = {0, 0, 8, 1}, .dest = {0, 0, 8, 1}, .flip_x = true}), "D2");
  EXPECT_EQ(SpriteHex({.source = {0, 0, 4, 1}, .dest = {0, 0, 8, 1}}), "30");
  EXPECT_EQ(SpriteHex({.source = {0, 0, 8, 1}, .dest = {0, 0, 4, 1}}), "9F");
  EXPECT_EQ(SpriteHex({.source = {-2, 0, 4, 1}, .dest = {0, 0, 8, 1}}), "F3");
  SetImage({0x4B}, {}, {16, 2});
  EXPECT_EQ(SpriteHex({.source = {8, 0, 8, 2}, .dest = {0, 0, 8, 1}}), "CF");
  constexpr Coord kHuge = Coord{1} << 30;
  SetImage({0x4B}, {}, {kHuge, kHuge});
  EXPECT_EQ(SpriteHex({.source = {0, 0, kHuge, kHuge}, .dest = {4 - kHuge / 2, 0, kHuge, kHuge}}),
            "0F");
}

TEST_F(GlyphBufferTest, LuminanceTruncatesButAPicturesLightRounds) {
  buffer_.Set({}, {.bg = kRed});
  EXPECT_EQ(Hex({0, 0, 1, 8}, PatternMap()), "00 AA 04 AA 00 AA 44 AA");
  buffer_.SetPicture(3, PaintedPicture::FromColors({1, 1}, {&kRed, 1}).value());
  buffer_.AddPicture(kOver, {3, {0, 0, 1, 1}, {0, 0, 8, 8}});
  EXPECT_EQ(Hex({0, 0, 1, 8}), "00 AA 44 AA 00 AA 44 AA");
}

TEST_F(GlyphBufferTest, PicturesAreOpaqueFromAlpha128AndPalettesArePaddedWithBlack) {
  buffer_.SetPicture(
      0, PaintedPicture::FromColors({2, 1}, std::array<Color, 2>{0x7F000000, 0x80000000}).value());
  buffer_.SetPicture(1, PaintedPicture::FromIndices({2, 1}, Bytes{200, 0}, {&kWhite, 1}).value());
  buffer_.AddPicture(kOver, {0, {0, 0, 2, 1}, {0, 0, 8, 1}});
  buffer_.AddPicture(kOver, {1, {0, 0, 2, 1}, {8, 0, 8, 1}});
  buffer_.AddPicture(kOver, {2, {0, 0, 2, 1}, {16, 0, 8, 1}});
  EXPECT_EQ(Hex({0, 0, 3, 1}), "F0 0F 55");
}

TEST_F(GlyphBufferTest, PicturesRefuseShortData) {
  EXPECT_THAT(ErrorOf(OneBitImage::FromRows({9, 2}, Bytes(3))),
              HasSubstr("needs 4 bytes, and has 3"));
  EXPECT_THAT(ErrorOf(OneBitImage::FromRows({9, 2}, Bytes(4), Bytes(3))), HasSubstr("of mask"));
  EXPECT_THAT(ErrorOf(OneBitImage::FromRows({8, 1}, Bytes(1), {}, {0, 4})),
              HasSubstr("source width"));
  EXPECT_THAT(ErrorOf(PaintedPicture::FromColors({2, 1}, {&kRed, 1})),
              HasSubstr("needs 2 colours"));
  EXPECT_THAT(ErrorOf(PaintedPicture::FromIndices({2, 1}, Bytes(1), {})),
              HasSubstr("needs 2 indices"));
}

TEST_F(GlyphBufferTest, ImagesFromColorsSplitAlphaAndLuminanceAt128) {
  Surface<Color> colors({3, 1});
  std::ranges::copy(std::array<Color, 3>{0x7FFFFFFF, 0x80808080, 0xFF7F7F7F}, colors.Row(0));
  const OneBitImage image = OneBitImage::FromColors(colors).value();
  EXPECT_THAT(testing::AsciiRows(image.white()), ElementsAre(".#."));
  EXPECT_THAT(testing::AsciiRows(image.black()), ElementsAre("..#"));
}

TEST_F(GlyphBufferTest, TheBackdropZoomsButItsEdgesAndPatternsDoNot) {
  GlyphBuffer scene;
  scene.Fill({0, 0, 9, 9}, {.bg = kBlack});
  scene.Set({0, 0}, {'.', InkShades::kBlackEdged, kBlack});
  scene.Set({1, 0}, {.bg = InkShades::kGrey});
  buffer_.Fill({0, 0, 9, 9}, {.see_through = true});
  buffer_.SetBackdrop(scene, {1, 0, 3, 1}, 2);
  EXPECT_EQ(Hex({0, 1, 5, 2}), "FF 20 00 AA FF FF E0 00 55 FF");

  buffer_.SetBackdrop(scene, {1, 1, 3, 1}, 9, 0.125, -0.625);
  EXPECT_EQ(buffer_.backdrop()->zoom, 4);
  EXPECT_EQ(buffer_.backdrop()->at, (Point{8 - 1, 16 + 3}));
}

TEST_F(GlyphBufferTest, ReportsEachPhaseOnceWhenItIsDone) {
  GlyphBuffer scene;
  scene.AddRectangle(kUnder, {0, 0, 1, 1}, kBlack);
  buffer_.SetBackdrop(scene, {0, 0, 1, 1});
  buffer_.Set({}, {'.', InkShades::kBlackEdged});
  buffer_.AddRectangle(kUnder, {0, 0, 1, 1}, InkShades::kInvert);
  buffer_.AddRectangle(kOver, {0, 0, 1, 1}, kWhite);
  buffer_.AddRectangle(kUnder, {0, 0, 1, 1}, kBlack);
  Bitmap frame({8, 8});
  const InkShades inks;
  std::string seen;
  GlyphRenderer({&font_}, inks).Render(buffer_, frame, {}, [&](Phase phase) {
    absl::StrAppend(&seen, static_cast<int>(phase), frame.At({}) ? "w" : "b");
  });
  EXPECT_EQ(seen, "0w1b2w3b4w5b6w7b");
}

TEST_F(GlyphBufferTest, InColorThereAreNoEdgesAndNothingFlips) {
  buffer_.Set({}, {'.', InkShades::kBlackEdged, kRed, true});
  buffer_.AddRectangle(kUnder, {2, 0, 2, 1}, InkShades::kInvert);
  buffer_.AddRectangle(kOver, {3, 0, 1, 1}, kRed);
  EXPECT_THAT(Colors(4), ElementsAre(InkShades::kBlackEdged, kBlue, InkShades::kInvert, kRed));
}

TEST_F(GlyphBufferTest, InColorOpacityBlendsAndBrightnessDarkens) {
  buffer_.Set({}, {.bg = kRed});
  SetImage({0x80});
  buffer_.SetPicture(0, PaintedPicture::FromColors({1, 1}, {&kBlue, 1}).value());
  const Rect one{0, 0, 1, 1};
  buffer_.AddSprite(kOver, {.source = one, .dest = one, .opacity = 128});
  buffer_.AddSprite(kOver, {.source = one, .dest = {1, 0, 1, 1}, .brightness = 64});
  buffer_.AddSprite(kOver,
                    {.source = {1, 0, 1, 1}, .dest = {2, 0, 1, 1}, .paint = SpritePaint::kDimmed});
  buffer_.AddSprite(
      kOver, {.source = one, .dest = {3, 0, 1, 1}, .paint = SpritePaint::kSolid, .color = kBlue});
  buffer_.AddPicture(kOver, {0, one, {4, 0, 1, 1}, 128});
  buffer_.AddPicture(kOver, {1, one, {5, 0, 1, 1}});
  EXPECT_THAT(Colors(7),
              ElementsAre(0xFFFF8080, 0xFF404040, 0xFF808080, kBlue, 0xFF000080, 0xFF808080, kRed));
}

TEST_F(GlyphBufferTest, ListsItsGlyphsAndMissingCharacters) {
  GlyphBuffer scene;
  scene.Print({}, "z.y");
  buffer_.SetBackdrop(scene, {0, 1, 4, 1}, 2);
  buffer_.Print({1, 0}, "日 zb");
  std::vector<ShownGlyph> glyphs;
  ListGlyphs(buffer_, font_, {100, 0}, glyphs);
  std::vector<std::string> listed;
  for (const ShownGlyph& shown : glyphs) {
    EXPECT_EQ(shown.glyph, source_.Find(shown.character));
    listed.push_back(
        absl::StrCat(ToUtf8(shown.character), shown.at.x, ",", shown.at.y, "x", shown.scale));
  }
  EXPECT_THAT(listed, ElementsAre("?100,16x2", ".116,16x2", "日108,0x1", "?132,0x1", "?140,0x1"));
  std::vector<char32_t> missing;
  ListMissingCharacters(buffer_, font_, missing);
  EXPECT_THAT(missing, ElementsAre('b', 'z'));
  EXPECT_EQ(Extent(buffer_, font_), (Rect{-1, -1, 402, 242}));
}

TEST_F(GlyphBufferTest, AChangedCellDirtiesTheTilesAroundIt) {
  DirtyTiles dirty;
  const auto find = [&](const GlyphBuffer& after) {
    const std::span<const Rect> areas = dirty.Find(buffer_, after, font_, {}, {400, 240});
    return std::vector<Rect>(areas.begin(), areas.end());
  };
  GlyphBuffer after = buffer_;
  after.Set({10, 5}, {'x'});
  EXPECT_THAT(find(after), ElementsAre(buffer_.PixelsOf({9, 4, 3, 3})));
  after.AddRectangle(kOver, {399, 239, 1, 1}, kBlack);
  EXPECT_THAT(find(after), ElementsAre(buffer_.PixelsOf({9, 4, 3, 3}), Rect{392, 224, 8, 16}));
  EXPECT_THAT(find(GlyphBuffer::Create({2, 2}, {8, 16}).value()),
              ElementsAre(Rect{0, 0, 400, 240}));

  // Equal pictures and backdrops are no change, even when made afresh.
  for (GlyphBuffer* buffer : {&buffer_, &(after = buffer_)}) {
    buffer->SetBackdrop({}, {0, 0, 5, 5});
    buffer->SetPicture(0, PaintedPicture::FromColors({1, 1}, {&kRed, 1}).value());
    buffer->AddPicture(kOver, {0, {0, 0, 1, 1}, {0, 0, 9, 9}});
  }
  EXPECT_THAT(find(after), IsEmpty());
}

TEST(RowMaskTest, ChangedRowsComeInInclusiveRuns) {
  const Bitmap before({130, 300});
  Bitmap after(before.size());
  for (const Point at : {Point{0, 0}, {129, 63}, {5, 64}, {64, 65}, {1, 299}}) after.Set(at);
  RowMask rows;
  ChangedRows(before, after, rows);
  rows.Insert(-1);
  rows.Insert(300);
  EXPECT_THAT(rows.Runs(), ElementsAre(RowRun{0, 0}, RowRun{63, 65}, RowRun{299, 299}));
  EXPECT_EQ(rows.count(), 5);
  ChangedRows(after, after, rows);
  EXPECT_TRUE(rows.empty());
  ChangedRows(Bitmap({1, 1}), after, rows);
  EXPECT_THAT(rows.Runs(), ElementsAre(RowRun{0, 299}));
}

TEST(CellFontTest, RefusesGlyphsThatFitNoCell) {
  const auto error_with = [](const GlyphMetrics& metrics) {
    Font font = TinyFont();
    AddGlyph(font, 'W', metrics, {0xFF, 0xFF, 0xFF});
    return ErrorOf(CellFont::Create(font));
  };
  EXPECT_THAT(error_with({9, 1, 0, 0, 9}), HasSubstr("U+0057 is 9 pixels wide"));
  EXPECT_THAT(error_with({17, 1, 0, 0, 17}), HasSubstr("17 pixels wide"));
  EXPECT_THAT(error_with({8, 1, 0, 16, 8}), HasSubstr("outside its 8x16 cell"));
  EXPECT_EQ(error_with({12, 1, 2, 3, 16}), "");
  EXPECT_THAT(ErrorOf(CellFont::Create(Font())), HasSubstr("line height"));
}

TEST(CellFontTest, TheBuiltInFontsMakeCellsOfTheirName) {
  EXPECT_THAT(BuiltInFontNames(), ElementsAre("6x8", "8x16"));
  for (const absl::string_view name : BuiltInFontNames()) {
    const Size cell = CellFont::Create(*BuiltInFont(name)).value().cell_size();
    EXPECT_EQ(absl::StrCat(cell.width, "x", cell.height), name);
  }
}

TEST(CellFontTest, TheBuiltIn8x16HasLatin1BoxesAndBlocks) {
  const Font& font = *BuiltInFont("8x16");
  for (const auto& [first, last] : {std::pair<char32_t, char32_t>{0x20, 0x7E},
                                    {0xA0, 0xFF},
                                    {0x2190, 0x2193},
                                    {0x2500, 0x259F},
                                    {0x2665, 0x2665}}) {
    for (char32_t character = first; character <= last; ++character) {
      ASSERT_NE(font.Find(character), nullptr) << CodePointName(character);
      EXPECT_NE(font.Find(character)->inked, IsBlank(character)) << CodePointName(character);
    }
  }
}

}  // namespace
}  // namespace frameproof
