#include "absl/strings/str_replace.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/fonts/testing.h"

namespace frameproof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr char kBdf[] = R"(STARTFONT 2.1
FONT test
SIZE 4 72 72
FONTBOUNDINGBOX 3 4 0 -1
STARTPROPERTIES 5
PIXEL_SIZE 4
FONT_ASCENT 3
FONT_DESCENT 1
CHARSET_REGISTRY "ISO8859"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 2
STARTCHAR A
ENCODING 65
SWIDTH 1000 0
DWIDTH 4 0
BBX 3 2 0 0
BITMAP
40
A0
ENDCHAR
STARTCHAR high
ENCODING 177
SWIDTH 750 0
DWIDTH 3 0
BBX 1 2 1 -1
BITMAP
80
80
ENDCHAR
ENDFONT
)";

std::string Bdf(absl::string_view from, absl::string_view to) {
  return absl::StrReplaceAll(kBdf, {{from, to}});
}

TEST(BdfTest, SetsGlyphsOnTheBaseline) {
  for (const std::string& file : {std::string(kBdf), AsSavedOnWindows(kBdf), Gzipped(kBdf)}) {
    const Font font = Load(file);
    EXPECT_EQ(font.format, "BDF");
    EXPECT_EQ(font.baseline, 3);
    EXPECT_THAT(Drawn(font, "A±"), ElementsAre(".......",  //
                                               ".#.....",  //
                                               "#.#..#.",  //
                                               ".....#."));
  }
}

TEST(BdfTest, MapsKnownEncodingsAndRefusesTheRest) {
  EXPECT_THAT(Load(Bdf("\"1\"", "\"2\"")).Characters(), ElementsAre('A', U'ą'));
  EXPECT_THAT(Load(Bdf("\"1\"", "\"5\"")).Characters(), ElementsAre('A', U'Б'));
  EXPECT_THAT(Refusal(Bdf("ISO8859", "VISCII")),
              StartsWith("f: the encoding VISCII-1 is not read"));
  const auto unlabelled = [](absl::string_view name, absl::string_view code) {
    return Load(absl::StrReplaceAll(
                    kBdf, {{"CHARSET_", "OTHER_"}, {"FONT test", name}, {"ENCODING 177", code}}))
        .Characters();
  };
  EXPECT_THAT(unlabelled("FONT test", "ENCODING 8364"), ElementsAre('A', U'€'));
  EXPECT_THAT(unlabelled("FONT -x-y-c-40-iso8859-5", "ENCODING 177"), ElementsAre('A', U'Б'));
  EXPECT_THAT(unlabelled("FONT -x-y-c-40-GB2312.1980-0", "ENCODING 12321"),
              ElementsAre('A', U'啊'));
}

TEST(BdfTest, NeedsNeitherItsCountNorItsEnd) {
  const Font font =
      Load(absl::StrReplaceAll(kBdf, {{"\nCHARS ", "\nCOMMENT "}, {"ENDFONT\n", ""}}));
  EXPECT_EQ(Drawn(font, "A±"), Drawn(Load(kBdf), "A±"));
}

TEST(BdfTest, RefusesDamagedBitmaps) {
  EXPECT_EQ(Refusal(Bdf("A0\n", "")), "f:20: this glyph has 1 rows, and its BBX gives 2");
  EXPECT_THAT(Refusal(Bdf("A0", "X0")), StartsWith("f:20: a row of 3 pixels"));
  EXPECT_THAT(Refusal(Bdf("BBX 3 2", "BBX 30000 2")), StartsWith("f:17: a glyph's width"));
  const std::string whole = kBdf;
  EXPECT_THAT(Refusal(whole.substr(0, whole.rfind("STARTCHAR"))), HasSubstr("truncated"));
  EXPECT_THAT(Refusal(whole.substr(0, whole.rfind("ENDCHAR"))), HasSubstr("truncated"));
}

TEST(BdfTest, HasOnlyItsOwnSize) {
  EXPECT_EQ(Load(kBdf, {.size = 4}).line_height, 4);
  EXPECT_EQ(Refusal(kBdf, {.size = 8}),
            "f: this bitmap font can't be scaled; choose a size from: 4");
}

// One glyph, for the code 0xC1 of KOI8-R.
std::string Pcf() {
  constexpr int kHighBitFirst = 8;
  const std::string names("CHARSET_REGISTRY\0KOI8\0CHARSET_ENCODING\0R\0\0\0\0", 44);
  const auto property = [](int name, int value) {
    return Little(4, {name}) + "\1" + Little(4, {value});
  };
  const std::string metrics = Little(2, {0, 3, 4, 2, 0, 0});
  const std::map<int, std::string> tables = {
      {1, Little(4, {0, 2}) + property(0, 17) + property(22, 39) + Little(2, {0}) +
              Little(4, {44}) + names},
      {2, Little(4, {0, 0, 0, 2, 1, 0}) + metrics + metrics},
      {4, Little(4, {0, 1}) + metrics},
      {8, Little(4, {kHighBitFirst, 1, 0, 2, 4, 8, 16}) + Little(1, {0xC0, 0x20, 0, 0})},
      {32, Little(4, {0}) + Little(2, {0xC1, 0xC1, 0, 0, 0xC1, 0})}};
  std::string header = "\1fcp" + Little(4, {std::ssize(tables)});
  std::string body;
  for (const auto& [type, table] : tables) {
    header += Little(4, {type, LittleEndian(table, 0), std::ssize(table),
                         8 + 16 * std::ssize(tables) + std::ssize(body)});
    body += table;
  }
  return header + body;
}

TEST(PcfTest, ReadsPlainAndGzipped) {
  for (const std::string& file : {Pcf(), Gzipped(Pcf())}) {
    const Font font = Load(file);
    EXPECT_EQ(font.format, "PCF");
    EXPECT_THAT(Drawn(font, "\u0430"), ElementsAre("##..", "..#.", "...."));
  }
  EXPECT_THAT(Refusal(Pcf().substr(0, 150)), StartsWith("f: the font is damaged or truncated"));
}

std::string Words(std::initializer_list<int> values) {
  std::string out;
  for (const int value : values) out += Little(1, {value >> 8, value});
  return out;
}

// An outline of one rectangle.
std::string Box(int left, int bottom, int right, int top) {
  return Words({1, left, bottom, right, top, 3, 0, 0x101, 0x101, left, 0, right - left, 0, bottom,
                top - bottom, 0, bottom - top, 0});
}

using Tables = std::map<std::string, std::string>;

// 1,024 units to the em, three quarters of them above the baseline. A and B kern by a quarter.
Tables Outlines(int encoding = 1) {
  return {{"cmap", Words({0, 1, 3, encoding, 0, 12, 6, 14, 0, 'A', 2, 1, 2})},
          {"glyf", Box(0, 0, 512, 768) + Box(256, -256, 512, 256)},
          {"head", Words({1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1024}) + std::string(16, '\0') +
                       Words({0, -256, 512, 768, 0, 1, 2, 0, 0})},
          {"hhea", Words({1, 0, 768, -256, 0, 768, 0, 0, 512, 1, 0, 0, 0, 0, 0, 0, 0, 3})},
          {"hmtx", Words({768, 0, 768, 0, 768, 256})},
          {"kern", Words({0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -256})},
          {"loca", Words({0, 0, 18, 36})},
          {"maxp", Words({1, 0, 3, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0})}};
}

std::string TrueType(const Tables& tables = Outlines()) {
  std::string header = Words({1, 0, static_cast<int>(tables.size()), 128, 3, 0});
  std::string body;
  for (const auto& [tag, table] : tables) {
    header += tag;
    for (const size_t field : {size_t{0}, 12 + 16 * tables.size() + body.size(), table.size()})
      AppendBigEndian(header, field);
    body += table + std::string(table.size() % 4, '\0');
  }
  return header + body;
}

TEST(TrueTypeTest, DrawsAtASizeWithKerning) {
  const Font font = Load(TrueType(), {.size = 4});
  EXPECT_EQ(font.format, "TrueType");
  EXPECT_THAT(Drawn(font, "ABA"), ElementsAre("##...##.",  //
                                              "##...##.",  //
                                              "##.#.##.",  //
                                              "...#...."));
  const Font larger = Load(TrueType(), {.size = 16});
  EXPECT_EQ(larger.baseline, 12);
  EXPECT_EQ(larger.Kerning('A', 'B'), -4);
  EXPECT_EQ(larger.Kerning('B', 'A'), 0);
}

// One lookup of two parts. The first lists A B, and the second has A and B before the class of B.
std::string Gpos() {
  const std::string scripts = Words({1}) + "latn" + Words({8, 4, 0, 0, 0xFFFF, 1, 0});
  const std::string features = Words({1}) + "kern" + Words({8, 0, 1, 0});
  const std::string listed = Words({1, 12, 4, 0, 1, 18, 1, 1, 1, 1, 2, -128});
  const std::string classes =
      Words({2, 20, 4, 0, 0, 30, 1, 2, 64, -192, 2, 1, 1, 2, 0, 1, 2, 1, 1});
  return Words({1, 0, 10, 30, 44}) + scripts + features + Words({1, 4, 2, 0, 2, 10, 34}) + listed +
         classes;
}

TEST(TrueTypeTest, KernsByGposWhereAListedPairOverridesItsClass) {
  Tables tables = Outlines();
  tables["GPOS"] = Gpos();
  const Font font = Load(TrueType(tables), {.size = 16});
  EXPECT_EQ(font.Kerning('A', 'B'), -2);
  EXPECT_EQ(font.Kerning('B', 'B'), -3);
  EXPECT_EQ(font.Kerning('B', 'A'), 1);
  for (size_t size = 2; size < Gpos().size(); size += 2) {
    tables["GPOS"] = Gpos().substr(0, size);
    EXPECT_EQ(Refusal(TrueType(tables), {.size = 16}), "f: the font's GPOS table is damaged")
        << size;
  }
}

TEST(TrueTypeTest, ReadsAFontOfBitmapsAlone) {
  Tables tables = Outlines();
  tables.erase("glyf");
  tables.erase("loca");
  const std::string line = Little(1, {3, -1, 3, 0, 0, 0, 0, 0, 3, -1, 0, 0});
  tables["EBLC"] = Words({2, 0, 0, 1, 0, 56, 0, 28, 0, 1, 0, 0}) + line + line +
                   Words({1, 2, 0x404, 0x101}) + Words({1, 2, 0, 8, 1, 1, 0, 4, 0, 0, 0, 6, 0, 12});
  tables["EBDT"] = Words({2, 0}) + Little(1, {1, 2, 0, 3, 3, 0xC0, 1, 1, 1, 0, 3, 0x80});
  tables.erase("kern");
  const Font font = Load(TrueType(tables));
  EXPECT_EQ(font.format, "OpenType bitmap");
  EXPECT_THAT(Drawn(font, "AB"), ElementsAre("##....", "......", "......", "....#."));
}

TEST(TrueTypeTest, NeedsASizeAUnicodeMapAndAllItsTables) {
  constexpr int kSymbol = 0;
  EXPECT_EQ(Refusal(TrueType()), "f: a scalable font needs a size in pixels");
  EXPECT_THAT(Refusal(TrueType(), {.size = 5000}), StartsWith("f: size: 5000 is outside"));
  EXPECT_EQ(Refusal(TrueType(Outlines(kSymbol)), {.size = 4}),
            "f: the font has no Unicode character map");
  const std::string file = TrueType();
  for (size_t size = 4; size < file.size(); size += 7) {
    EXPECT_THAT(Refusal(file.substr(0, size), {.size = 4}), HasSubstr("truncated")) << size;
  }
}

}  // namespace
}  // namespace frameproof::testing
