#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "renderer/base/limits.h"
#include "renderer/formats/fonts/ascii_art.h"
#include "renderer/formats/fonts/font_info.h"
#include "renderer/formats/fonts/testing.h"
#include "renderer/formats/png/png_writer.h"

namespace frameproof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr char kArt[] = "A   B\n.#. ##.\n#.# ###\n";

// "#" is black, "o" white, "m" magenta and "." clear.
std::string Png(const Picture& rows) {
  Image image;
  Surface<Color>& colors = image.MakeColor({std::ssize(rows[0]), std::ssize(rows)});
  for (Coord y = 0; y < colors.height(); ++y) {
    std::ranges::transform(rows[y], colors.Row(y), [](char c) {
      return c == '#' ? kBlack : c == 'o' ? kWhite : c == 'm' ? Rgba(255, 0, 255) : kClear;
    });
  }
  return WritePng(image, Effort::kFastest);
}

std::string With(absl::string_view text, absl::string_view from, absl::string_view to) {
  EXPECT_THAT(std::string(text), HasSubstr(std::string(from)));
  return absl::StrReplaceAll(text, {{from, to}});
}

TEST(FontFileTest, SaysWhatAnUnreadableFileIs) {
  EXPECT_EQ(Refusal("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"),
            "f: this is a Git LFS pointer, not a font; run `git lfs pull`");
  EXPECT_EQ(Refusal(""), "f: the file is empty");
  EXPECT_THAT(Refusal("Dear diary,\nno fonts today.\n"), StartsWith("f: this is not a font"));
  EXPECT_THAT(Refusal("\xFF\xFEi"), HasSubstr("UTF-16"));
  EXPECT_THAT(Refusal(Little(2, {0x300, 0})), HasSubstr("Windows bitmap font"));
}

TEST(FontFileTest, RefusesOptionsThatWouldDoNothing) {
  EXPECT_THAT(Refusal(kArt, {.size = 9}), HasSubstr("2 pixels high and can't be scaled to 9"));
  EXPECT_THAT(Refusal(kArt, {.image = "a.png"}), HasSubstr("only a BMFont or a Playdate font"));
}

TEST(GzipTest, ReadsOneMemberOrSeveral) {
  EXPECT_EQ(Drawn(Load(Gzipped(kArt)), "AB"), Drawn(Load(kArt), "AB"));
  const std::string run(100'000, 'x');
  EXPECT_EQ(Must(Gunzip(Gzipped("ab") + Gzipped(run), 100'002)), "ab" + run);
}

TEST(GzipTest, RefusesDamageAndTooMuch) {
  const std::string file = Gzipped(kArt);
  for (size_t size = 2; size < file.size(); ++size) {
    EXPECT_THAT(Refusal(file.substr(0, size)), StartsWith("f: the gzip data is")) << size;
  }
  EXPECT_THAT(ErrorOf(Gunzip(Gzipped(std::string(1001, 'x')), 1000)), HasSubstr("limit of 1000"));
}

TEST(AsciiArtTest, ReadsAFileHoweverItWasSaved) {
  EXPECT_THAT(Drawn(Load(kArt), "AB"), ElementsAre(".#.##.", "#.####"));
  EXPECT_EQ(Drawn(Load(AsSavedOnWindows(kArt)), "AB"), Drawn(Load(kArt), "AB"));
  // These labels would also do for a Playdate font's line.
  EXPECT_THAT(Drawn(Load("0 1\n# .\n"), "10"), ElementsAre(".#"));
}

TEST(AsciiArtTest, PointsAtAStrayCharacterColumnOrRow) {
  EXPECT_THAT(Refusal(With(kArt, "##.", "#x.")), StartsWith("f:2:6: "));
  EXPECT_THAT(Refusal(With(kArt, "###", "####")), StartsWith("f:3:8: this row has 4 columns"));
  EXPECT_THAT(Refusal("A\n#\n\nB\n#\n#\n"), StartsWith("f:6:1: U+0042 has 2 rows"));
}

TEST(AsciiArtTest, ReadsAFolderOfGlyphs) {
  std::vector<GlyphFile> files = {{"d/65", "#.\n"}, {"d/66.txt", ".#\r\n"}};
  EXPECT_THAT(Drawn(Must(ReadAsciiArtFolder(files)), "BA"), ElementsAre(".##."));
  files.push_back({"d/C", "##\n"});
  EXPECT_THAT(ErrorOf(ReadAsciiArtFolder(files)), StartsWith("d/C: "));
}

TEST(AtlasTest, FindsHInTheFortyFirstCell) {
  Picture rows(32, std::string(96, '.'));
  rows[16][48] = rows[23][53] = 'o';
  const Font font = Load(Png(rows), {.atlas = {.cell = {6, 8}}});
  ASSERT_THAT(font.Characters(), ElementsAre(' ', 'H'));
  EXPECT_EQ(font.Find('H')->picture_x, 48);
  EXPECT_EQ(font.Find('H')->picture_y, 16);
  EXPECT_EQ(font.InkBounds(*font.Find('H')), (Rect{0, 0, 6, 8}));
}

TEST(AtlasTest, TakesTheKeyFromTheSpaceUnlessGivenOne) {
  const std::string png = Png({"mmo#", "mmom"});
  EXPECT_THAT(Drawn(Load(png, {.atlas = {.cell = {2, 2}}}), "!"), ElementsAre("##", "#."));
  EXPECT_THAT(Drawn(Load(png, {.atlas = {.cell = {2, 2}, .key = kWhite}}), "!"),
              ElementsAre(".#", ".#"));
}

TEST(AtlasTest, ALostBlankCellShowsAsAnInkedSpace) {
  const FontOptions options{.atlas = {.cell = {2, 1}}};
  const FontInfo whole = InfoOf(Load(Png({"##o##o"}), options));
  EXPECT_EQ(whole.cells, 3);
  EXPECT_EQ(whole.inked_cells, 2);
  EXPECT_FALSE(whole.inked_space);
  const FontInfo shifted = InfoOf(Load(Png({"o##o"}), options));
  EXPECT_EQ(shifted.inked_cells, shifted.cells);
  EXPECT_TRUE(shifted.inked_space);
}

TEST(AtlasTest, NeedsCellsThatDivideIt) {
  EXPECT_EQ(Refusal(Png({"..o", "..o", "..o"}), {.atlas = {.cell = {2, 2}}}),
            "f: a 3x3 picture doesn't divide into cells of 2x2");
  EXPECT_THAT(Refusal(Png({"..o"})), HasSubstr("needs the size of its cells"));
}

TEST(PsfTest, ReadsVersionOneWithEitherTableFlag) {
  for (const int mode : {2, 4}) {
    std::string file = Little(1, {0x36, 4, mode, 1, 0xC1}) + std::string(255, '\0');
    file += Little(2, {0xE9, 0xFFFE, 'e', 0x301, 0xFFFF}) + std::string(2 * 255, '\xFF');
    const Font font = Load(file);
    EXPECT_THAT(font.Characters(), ElementsAre(0xE9));
    EXPECT_THAT(Drawn(font, "é"), ElementsAre("##.....#"));
  }
}

TEST(PsfTest, ReadsVersionTwoAndRefusesEveryTruncation) {
  const std::string file = Little(4, {0x864AB572, 0, 32, 1, 1, 2, 1, 9}) + "\x80\xFFé\xFExy\xFF";
  EXPECT_THAT(Load(file).Characters(), ElementsAre(0xE9));
  EXPECT_THAT(Drawn(Load(file), "é"), ElementsAre("#.......#"));
  for (size_t size = 4; size < file.size(); ++size) {
    EXPECT_THAT(Refusal(file.substr(0, size)), HasSubstr("truncated")) << size;
  }
}

// Cells of 3x2: a space, A, V and "=".
std::string Table() { return Png({"...#o.", "...##.", "#.####", ".#...."}); }
constexpr char kGlyphs[] = "space\t1\nA\t2\nV 3\n=\t3\n";

std::string Embedded(absl::string_view rest) {
  const std::string data = absl::Base64Escape(Table());
  return absl::StrCat("--metrics={\"baseline\":0}\ndatalen=", data.size(), "\ndata=", data,
                      "\nwidth=3\nheight=2\nfuture=yes\n\n", rest);
}

TEST(PlaydateTest, DrawsDarkPixelsWithATrackingOfOne) {
  for (const std::string& file : {Embedded(kGlyphs), AsSavedOnWindows(Embedded(kGlyphs))}) {
    const Font font = Load(file);
    EXPECT_THAT(Drawn(font, "A V="), ElementsAre("#....#.#.###.", "##....#......"));
    ASSERT_TRUE(font.picture);
    EXPECT_EQ(font.picture->colors.Row(0)[4], kWhite);
  }
}

TEST(PlaydateTest, KerningKeepsItsOrder) {
  const Font font = Load(Embedded("tracking = 0\nA\t6\nV\t6\nAV\t-2\nVA\t-1\n"));
  EXPECT_EQ(LaidOut(font, "AV").bounds().width, 10);
  EXPECT_EQ(LaidOut(font, "VA").bounds().width, 11);
}

TEST(PlaydateTest, TellsOddPairsFromCommentsSettingsAndGlyphs) {
  const Font font = Load(
      Embedded("space\t1\nU+00E9\t2\nA\t3\n-- take 2\n--\t-1\nA=\t2\nA \t3\n A\t-4\néspace\t-5\n"));
  EXPECT_THAT(font.Characters(), ElementsAre(' ', 'A', 0xE9));
  EXPECT_EQ(font.kerning_count(), 5);
  EXPECT_EQ(font.Kerning('-', '-'), -1);
  EXPECT_EQ(font.Kerning('A', '='), 2);
  EXPECT_EQ(font.Kerning('A', ' '), 3);
  EXPECT_EQ(font.Kerning(' ', 'A'), -4);
  EXPECT_EQ(font.Kerning(0xE9, ' '), -5);
}

TEST(PlaydateTest, FindsItsTableOrTakesTheOneGiven) {
  const Picture expected = Drawn(Load(Embedded(kGlyphs)), "AV");
  Files files = {{"d/my-font.fnt", kGlyphs}, {"d/my-font-table-3-2.png", Table()}};
  EXPECT_THAT(ErrorOf(TryLoad("d/my-font.fnt", files)),
              HasSubstr("needs a table image: d/my-font-table-*.png"));
  EXPECT_EQ(
      Drawn(Must(TryLoad("d/my-font.fnt", files, {.image = "d/my-font-table-3-2.png"})), "AV"),
      expected);
  files["d/my-font-table-*.png"] = "d/my-font-table-3-2.png";
  EXPECT_EQ(Drawn(Must(TryLoad("d/my-font.fnt", files)), "AV"), expected);
  files["plain.png"] = Table();
  EXPECT_THAT(ErrorOf(TryLoad("d/my-font.fnt", files, {.image = "plain.png"})),
              HasSubstr("plain.png: the size of its cells is unknown"));
}

TEST(PlaydateTest, RefusesWhatWouldShiftOrSpoilGlyphs) {
  const std::string file = Embedded(kGlyphs);
  EXPECT_THAT(Refusal(With(file, "A\t2", "A\ttwo")), StartsWith("f:9: a line is"));
  EXPECT_EQ(Refusal(With(file, "A\t2", "\xE9\t2")), "f:9: this line is not UTF-8");
  EXPECT_THAT(Refusal(With(file, "A\t2", "A\t-2")), StartsWith("f:9: the glyph's width"));
  EXPECT_EQ(Refusal(file + "Z\t1\n"), "f:12: the font lists 5 glyphs, and data has only 4 cells");
  EXPECT_THAT(Refusal(With(file, "datalen=", "datalen=1")), StartsWith("f: datalen is 1"));
  EXPECT_THAT(Refusal(With(file, "data=i", "data=!")), StartsWith("f: data is not base64"));
  EXPECT_THAT(Refusal(With(file, "width=3", "width=4")), HasSubstr("has only 2 cells"));
}

constexpr char kBmText[] = R"(info face="Two words" unicode=1 charset="" outline=0
common lineHeight=3 base=2 scaleW=3 scaleH=2 pages=2 packed=0
page id=0 file="art\p0.png"
page id=1 file="p1.png"
chars count=3
char id=32 x=0 y=0 width=0 height=2 xoffset=0 yoffset=0 xadvance=4 page=0 letter=" "
char id=65 x=0 y=0 width=2 height=2 xoffset=1 yoffset=1 xadvance=6 page=0 letter="""
char id=86 x=1 y=1 width=2 height=1 xoffset=-1 yoffset=0 xadvance=6 page=1
kerning first=65 second=86 amount=-2
kerning first=86 second=65 amount=-1
)";

constexpr char kBmXml[] = R"(<?xml version="1.0"?>
<font><info face="A &amp; B"/><common lineHeight="3" base="2" scaleW="3" scaleH="2" pages="2"/>
<pages><page id="0" file="art/p0.png"/><page id="1" file="p1.png"/></pages><chars count="3">
<char id="32" x="0" y="0" width="0" height="2" xoffset="0" yoffset="0" xadvance="4"/>
<char id="65" x="0" y="0" width="2" height="2" xoffset="1" yoffset="1" xadvance="6"/>
<char id="86" x="1" y="1" width="2" height="1" xoffset="-1" yoffset="0" xadvance="6" page="1"/>
</chars><kernings><kerning first="65" second="86" amount="-2"/>
<kerning first="86" second="65" amount="-1"/></kernings></font>
)";

std::string BmBinary() {
  const auto block = [](int type, const std::string& body) {
    return Little(1, {type}) + Little(4, {std::ssize(body)}) + body;
  };
  const std::string end(1, '\0');
  return "BMF\3" + block(1, Little(2, {3, 0x40, 100, 0, 0, 0, 0}) + "Name" + end) +
         block(2, Little(2, {3, 2, 3, 2, 2}) + Little(1, {0, 0, 4, 4, 4})) +
         block(3, "art/p0.png" + end + "p1.png" + end) +
         block(4, Little(2, {32, 0, 0, 0, 0, 2, 0, 0, 4, 0xF00}) +
                      Little(2, {65, 0, 0, 0, 2, 2, 1, 1, 6, 0xF00}) +
                      Little(2, {86, 0, 1, 1, 2, 1, -1, 0, 6, 0xF01})) +
         block(5, Little(2, {65, 0, 86, 0, -2, 86, 0, 65, 0, -1}));
}

// The second page is opaque.
absl::StatusOr<Font> LoadBm(const std::string& file, const Picture& first_page = {"om.", "o.."}) {
  return TryLoad(
      "d/f", {{"d/f", file}, {"d/art/p0.png", Png(first_page)}, {"d/p1.png", Png({"###", "##o"})}});
}

TEST(BmFontTest, EverySpellingDrawsTheSame) {
  for (const std::string& file : {std::string(kBmText), AsSavedOnWindows(kBmText),
                                  std::string(kBmXml), AsSavedOnWindows(kBmXml), BmBinary()}) {
    const Font font = Must(LoadBm(file));
    EXPECT_THAT(Drawn(font, "AV"), ElementsAre("....#.....", ".##.......", ".#........"));
    EXPECT_EQ(LaidOut(font, "VA").bounds().width, 11);
    EXPECT_EQ(font.baseline, 2);
    ASSERT_TRUE(font.picture);
    EXPECT_EQ(font.picture->colors.Row(0)[1], Rgba(255, 0, 255));
    EXPECT_EQ(font.Find('V')->picture_y, 3);
  }
}

TEST(BmFontTest, AnEmptyGlyphMovesThePenAndWritesNothing) {
  const Font font = Must(LoadBm(kBmText));
  const TextLayout layout = LaidOut(font, " ");
  EXPECT_EQ(layout.bounds().width, 4);
  EXPECT_THAT(layout.glyphs(), IsEmpty());
}

TEST(BmFontTest, AnOutlineInAlphaIsNotInk) {
  const std::string file =
      With(With(kBmText, "outline=0", "outline=1"), "packed=0", "alphaChnl=1 redChnl=0");
  EXPECT_THAT(Drawn(Must(LoadBm(file, {"o#.", "##."})), "A"),
              ElementsAre("......", ".#....", "......"));
}

TEST(BmFontTest, MapsAnsiAndRefusesOtherCharsets) {
  const std::string file =
      With(With(kBmText, "char id=86", "char id=128"), "unicode=1", "unicode=0");
  EXPECT_THAT(Must(LoadBm(With(file, "charset=\"", "charset=\"ANSI"))).Characters(),
              ElementsAre(' ', 'A', U'€'));
  EXPECT_THAT(ErrorOf(LoadBm(With(file, "charset=\"", "charset=\"GREEK"))),
              StartsWith("d/f:8: id 128 is in the charset GREEK"));
}

TEST(BmFontTest, NamesTheLineAndTheCause) {
  const auto error = [](absl::string_view from, absl::string_view to) {
    return ErrorOf(LoadBm(With(kBmText, from, to)));
  };
  EXPECT_THAT(error("packed=0", "packed=1"), StartsWith("d/f:2: packed=1"));
  EXPECT_EQ(error("p1.png", "lost.png"), "d/f:4: d/lost.png: no such file");
  EXPECT_EQ(error("x=1 y=1", "x=3 y=1"), "d/f:8: the 2x1 glyph at (3, 1) is outside its 3x2 page");
  EXPECT_THAT(error("page=1", "page=2"), StartsWith("d/f:8: page 2 is not listed"));
  EXPECT_EQ(error(" xadvance=4", ""), "d/f:6: char has no xadvance");
  EXPECT_THAT(
      ErrorOf(LoadBm(absl::StrReplaceAll(kBmText, {{"count=3", "count=9"}, {"kerning", "#"}}))),
      StartsWith("d/f: it is truncated"));
  EXPECT_THAT(ErrorOf(LoadBm(With(kBmXml, "x=\"1\"", "x=\"one\""))), StartsWith("d/f:6: x: "));
  EXPECT_THAT(ErrorOf(LoadBm(With(kBmXml, "</font>", ""))), HasSubstr("the XML is broken"));
  EXPECT_EQ(ErrorOf(LoadBm(BmBinary().substr(0, 90))), "d/f: the binary BMFont is truncated");
}

std::string Hex() {
  return "# A comment.\n0041:C1" + std::string(28, '0') + "0f\n\n01F600:8003" +
         std::string(60, '0') + "\n";
}

TEST(UnifontTest, ReadsNarrowAndWideGlyphs) {
  for (const std::string& file : {Hex(), AsSavedOnWindows(Hex()), Gzipped(Hex())}) {
    const Picture rows = Drawn(Load(file), "A\U0001F600");
    ASSERT_EQ(rows.size(), 16);
    EXPECT_EQ(rows[0], "##.....##.............##");
    EXPECT_EQ(rows[15], "....####................");
  }
}

TEST(UnifontTest, NamesTheBrokenLine) {
  EXPECT_EQ(Refusal(With(Hex(), "8003", "803")),
            "f:4: U+1F600 has 63 digits, not 32, 64, 96 or 128");
  EXPECT_EQ(Refusal(With(Hex(), "C1", "G1")), "f:2: the bitmap of U+0041 is not hexadecimal");
  EXPECT_EQ(Refusal(With(Hex(), "01F600", "0041")), "f:4: U+0041 is drawn twice");
  EXPECT_THAT(Refusal(With(Hex(), "01F600", "110000")), StartsWith("f:4: a line is"));
}

TEST(FontInfoTest, CountsAndListsRanges) {
  const FontInfo info = InfoOf(Load(Embedded("space\t1\nA\t2\nB\t3\nAB\t1\n")));
  EXPECT_EQ(info.format, "Playdate");
  EXPECT_EQ(info.line_height, 2);
  EXPECT_EQ(info.baseline, 2);
  EXPECT_EQ(info.tracking, 1);
  EXPECT_EQ(info.characters, 3);
  EXPECT_EQ(info.kerning_pairs, 1);
  EXPECT_EQ(info.min_advance, 1);
  EXPECT_EQ(info.max_advance, 3);
  EXPECT_THAT(info.coverage, ElementsAre(CodePointRange{' ', ' '}, CodePointRange{'A', 'B'}));
}

}  // namespace
}  // namespace frameproof::testing
