#include "renderer/text/layout.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "renderer/base/unicode.h"
#include "renderer/text/text_template.h"

namespace frameproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Every glyph is one pixel. Marks don't advance.
Font Dots(std::u32string_view characters, Coord advance = 1, Coord height = 1) {
  Font font;
  font.line_height = font.baseline = height;
  for (const char32_t character : characters) {
    EXPECT_TRUE(font.AddGlyph({1, 1, 0, height - 1, character == 0x301 ? 0 : advance}).ok());
    font.InkPixels([&](Coord, Coord) { return character != ' '; });
    font.MapNewest(character);
  }
  return font;
}

TextLayout Lay(absl::string_view text, const Font& font, const LayoutOptions& options = {}) {
  TextLayout layout;
  layout.Set(text, std::array{&font}, options);
  return layout;
}

std::u32string Chosen(const TextLayout& layout) {
  std::u32string characters;
  for (const PlacedGlyph& placed : layout.glyphs()) characters += placed.character;
  return characters;
}

// Each letter where it lands in the box, in a font of one pixel.
std::vector<std::string> Page(absl::string_view text, const LayoutOptions& options = {}) {
  const Font font = Dots(U" abcdef");
  const TextLayout layout = Lay(text, font, options);
  const Rect page =
      Union({0, 0, options.box.width, std::max<Coord>(1, options.box.height)}, layout.bounds());
  std::vector<std::string> rows(page.height, std::string(page.width, '.'));
  for (const PlacedGlyph& placed : layout.glyphs()) {
    rows.at(placed.y - page.y).at(placed.x - page.x) = static_cast<char>(placed.character);
  }
  return rows;
}

TEST(GlyphChoiceTest, ComposedAndDecomposedDrawTheSame) {
  const Font composed = Dots(U"eé\u0301");
  const Font marks = Dots(U"e\u0301");
  const Font neither = Dots(U"e?");
  for (const char* text : {"é", "e\u0301"}) {
    EXPECT_EQ(Chosen(Lay(text, composed)), U"é");
    EXPECT_EQ(Chosen(Lay(text, marks)), U"e\u0301");
    const TextLayout layout = Lay(text, neither);
    EXPECT_EQ(Chosen(layout), U"?");
    EXPECT_THAT(layout.missing(), ElementsAre(0xE9));
  }
}

TEST(GlyphChoiceTest, OnlyAFontWithNoLowercaseDrawsCapitals) {
  EXPECT_EQ(Chosen(Lay("abé", Dots(U"ABÉ?"))), U"ABÉ");
  EXPECT_EQ(Chosen(Lay("ab", Dots(U"ABa?"))), U"a?");
}

TEST(GlyphChoiceTest, AMissingCharacterTakesOneAdvanceAndIsReported) {
  for (const Font& font : {Dots(U"ABa?", 6), Dots(U"ABa", 6)}) {
    const TextLayout layout = Lay("AéB", font);
    EXPECT_EQ(Chosen(layout), font.Find('?') != nullptr ? U"A?B" : U"AB");
    EXPECT_EQ(layout.bounds().width, 18);
    EXPECT_EQ(layout.glyphs().back().x, 12);
    EXPECT_THAT(layout.missing(), ElementsAre(0xE9));
  }
}

TEST(GlyphChoiceTest, ReportsEachCharacterOnceAndNeverASpace) {
  const Font font = Dots(U"a?");
  const TextLayout layout = Lay("zy z\u00A0\xFF", font);
  EXPECT_THAT(layout.missing(), ElementsAre('y', 'z', 0xFFFD));
}

TEST(GlyphChoiceTest, AFallbackSharesTheBaseline) {
  const Font first = Dots(U"a?", 2, 4);
  const Font second = Dots(U"aж", 5, 9);
  TextLayout layout;
  layout.Set("aж", std::array{&first, &second}, {});
  ASSERT_EQ(Chosen(layout), U"aж");
  EXPECT_EQ(layout.glyphs()[0].font, &first);
  EXPECT_EQ(layout.glyphs()[1].y, layout.glyphs()[0].y);
  EXPECT_EQ(layout.bounds(), (Rect{0, 0, 7, 4}));
  EXPECT_THAT(layout.missing(), IsEmpty());
}

TEST(LayoutTest, BoundsAreTheWidestLineByTheLines) {
  EXPECT_THAT(Page("a\r\nbcd\n\ne\n"), ElementsAre("a..", "bcd", "...", "e..", "..."));
  EXPECT_EQ(Lay("", Dots(U"a", 6, 8)).bounds(), (Rect{0, 0, 0, 8}));
}

TEST(LayoutTest, ATabIsSomeSpaces) {
  EXPECT_THAT(Page("a\tb"), ElementsAre("a...b"));
  EXPECT_THAT(Page("ab\tc", {.tab_size = 1}), ElementsAre("ab.c"));
}

TEST(LayoutTest, AddsTrackingAndLineSpacing) {
  EXPECT_THAT(Page("ab\nc", {.extra_tracking = 1, .extra_line_height = 1}),
              ElementsAre("a.b.", "....", "c..."));
}

TEST(LayoutTest, KerningIsOrderedAndStopsAtALineEnd) {
  Font font = Dots(U"AV", 6);
  font.SetKerning('A', 'V', -2);
  font.SetKerning('V', 'A', -1);
  EXPECT_EQ(Lay("AV", font).bounds().width, 10);
  EXPECT_EQ(Lay("VA", font).bounds().width, 11);
  const TextLayout wrapped = Lay("AVA", font, {.box = {10, 0}, .wrap = true});
  EXPECT_EQ(wrapped.glyphs()[1].x, 4);
  EXPECT_EQ(wrapped.glyphs()[2].bounds(), (Rect{0, 1, 1, 1}));
}

TEST(LayoutTest, AlignsEachLineInTheBox) {
  EXPECT_THAT(Page("a\nbc", {{5, 4}, Alignment::kCenter, Alignment::kCenter}),
              ElementsAre(".....", "..a..", ".bc..", "....."));
  EXPECT_THAT(Page("a\nbc", {{3, 3}, Alignment::kEnd, Alignment::kEnd}),
              ElementsAre("...", "..a", ".bc"));
  EXPECT_THAT(Page("a\nbcd", {.horizontal = Alignment::kCenter}), ElementsAre(".a.", "bcd"));
  EXPECT_EQ(Lay("aaa", Dots(U"a"), {{2, 0}, Alignment::kCenter}).bounds().x, -1);
}

TEST(LayoutTest, WrapsAtSpacesOrElseWithinAWord) {
  const LayoutOptions options{.box = {4, 0}, .wrap = true};
  EXPECT_THAT(Page("ab c   def", options), ElementsAre("ab.c", "def."));
  EXPECT_THAT(Page("a bcdefa", options), ElementsAre("a...", "bcde", "fa.."));
  EXPECT_THAT(Page("abcd  \n e", options), ElementsAre("abcd", ".e.."));
  EXPECT_THAT(Page("ab cd", {.box = {4, 0}, .horizontal = Alignment::kEnd, .wrap = true}),
              ElementsAre("..ab", "..cd"));
}

TEST(LayoutTest, WrappingWithoutAWidthBreaksNothing) {
  EXPECT_THAT(Page("ab cd", {.wrap = true}), ElementsAre("ab.cd"));
}

TEST(LayoutTest, AGlyphWiderThanTheBoxKeepsItsMark) {
  EXPECT_EQ(Lay("q\u0301q", Dots(U"q\u0301", 6), {.box = {4, 0}, .wrap = true}).line_count(), 2);
}

TEST(FontTest, MadeProportionalItAdvancesByItsInk) {
  Font font = Dots(U" \u0301", 6);
  ASSERT_TRUE(font.AddGlyph({100, 1, 0, 0, 100}).ok());
  font.InkPixels([](Coord x, Coord) { return x == 60 || x == 70; });
  font.MapNewest('W');
  font.MakeProportional();
  EXPECT_EQ(font.Find('W')->left, -60);
  EXPECT_EQ(font.Find('W')->advance, 12);
  EXPECT_EQ(font.Find(' ')->advance, 3);
  EXPECT_EQ(font.Find(0x301)->advance, 0);
}

// With `value` in every field, or else the error.
std::string Filled(absl::string_view source, absl::string_view value) {
  const absl::StatusOr<TextTemplate> parsed = TextTemplate::Parse(source);
  if (!parsed.ok()) return std::string(parsed.status().message());
  std::string out;
  parsed->Fill([&](size_t) { return value; }, out);
  return out;
}

TEST(TextTemplateTest, PadsByCharacters) {
  EXPECT_EQ(Filled("[{a:4}|{a:>4}|{a:<4}|{a:^4}]", "é"), "[   é|   é|é   | é  ]");
  EXPECT_EQ(Filled("{a:05}", "-12"), "-0012");
  EXPECT_EQ(Filled("{a:>2}", "12345"), "12345");
}

TEST(TextTemplateTest, AValueIsNeverATemplate) { EXPECT_EQ(Filled("{{{a}}}", "{a}{{"), "{{a}{{}"); }

TEST(TextTemplateTest, RefusesMalformedFields) {
  EXPECT_THAT(Filled("{tick", ""), HasSubstr("never closed"));
  for (const char* source : {"{}", "{a b}", "{a:x}", "{a:-1}", "{a:257}"}) {
    EXPECT_THAT(Filled(source, ""), HasSubstr("is not a field")) << source;
  }
}

}  // namespace
}  // namespace frameproof
