#include "renderer/formats/maps/tiled/tiled_map.h"

#include <zstd.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "renderer/formats/fonts/testing.h"
#include "renderer/formats/png/png_writer.h"
#include "renderer/pixels/color_canvas.h"

namespace frameproof {
namespace {

using absl::StrCat;
using ::testing::ElementsAre;
using testing::ErrorOf;
using testing::Files;
using ::testing::HasSubstr;
using testing::Must;
using testing::Picture;

// In pictures, "." is clear, and a letter is the opaque colour with that code as its red.
std::string Png(const Picture& rows) {
  Image image;
  Color* pixel = image.MakeColor({std::ssize(rows[0]), std::ssize(rows)}).Row(0);
  for (const unsigned char c : absl::StrJoin(rows, ""))
    *pixel++ = c == '.' ? kClear : Rgba(c, 200, 0);
  return WritePng(image, Effort::kFastest);
}

Surface<Color> Colors(const TileMap& map, const Rect& view, int64_t milliseconds = 0) {
  Surface<Color> surface(view.size());
  ColorCanvas<Color> canvas;
  canvas.Attach(surface);
  canvas.Clear(kClear);
  for (const auto& layer : map.layers) layer->Draw(milliseconds, -view.origin(), canvas);
  EXPECT_EQ(canvas.clip(), Rect::Of(view.size()));
  return surface;
}

Picture Drawn(const TileMap& map, const Rect& view, int64_t milliseconds = 0) {
  const Surface<Color> surface = Colors(map, view, milliseconds);
  Picture rows(view.height);
  for (Coord y = 0; y < view.height; ++y) {
    for (const Color color : std::span(surface.Row(y), view.width)) {
      rows[y] += color == kClear ? '.' : static_cast<char>(Red(color));
    }
  }
  return rows;
}

Picture Drawn(const TileMap& map) { return Drawn(map, map.bounds); }

std::string Csv(const std::string& gids, const std::string& attributes = "") {
  return StrCat("<layer width='3' height='2' ", attributes, "><data encoding='csv'>", gids,
                "</data></layer>");
}

std::string Base64(const std::string& bytes, const std::string& compression) {
  return StrCat("<layer width='3' height='2'><data encoding='base64' compression='", compression,
                "'>\n  ", absl::Base64Escape(bytes), "\n </data></layer>");
}

std::string Objects(const std::string& objects, const std::string& attributes = "") {
  return StrCat("<objectgroup ", attributes, ">", objects, "</objectgroup>");
}

// Gid 10 is the image, alone in a collection.
std::string Single(const std::string& image, const std::string& attributes = "",
                   const std::string& children = "") {
  return StrCat("<tileset firstgid='10' ", attributes, ">", children,
                "<tile id='0'><image source='", image, "'/></tile></tileset>");
}

class TiledMapTest : public ::testing::Test {
 protected:
  absl::StatusOr<TileMap> TryFile(const std::string& file) {
    files_["maps/m"] = file;
    return LoadTiledMap("maps/m", [&](const std::string& name) -> absl::StatusOr<Bytes> {
      if (!files_.contains(name)) return absl::NotFoundError(name + ": no such file");
      return std::make_shared<const std::string>(files_[name]);
    });
  }

  // Three cells by two, each 2x2. Gid 1 is ab/cd, and gid 2 is ef/g.
  absl::StatusOr<TileMap> Try(const std::string& content, const std::string& attributes = "") {
    return TryFile(StrCat("<map ", attributes,
                          " width='3' height='2' tilewidth='2' tileheight='2'>",
                          "<tileset firstgid='1' source='../art/set.tsx'/>", content, "</map>"));
  }
  TileMap Load(const std::string& content, const std::string& attributes = "") {
    return Must(Try(content, attributes));
  }

  Files files_ = {
      {"art/set.tsx",
       "<tileset name='set' tilewidth='2' tileheight='2'><image source='set.png'/></tileset>"},
      {"art/set.png", Png({"abef", "cdg."})},
      {"maps/wide.png", Png({"hij", "klm"})},
      {"maps/big.png", Png({"nnn", "ooo", "ppp"})},
      {"maps/photo.jpg", "\xFF\xD8\xFF"}};
};

TEST_F(TiledMapTest, EveryEncodingGivesTheSamePicture) {
  const std::string bytes = testing::Little(4, {1, 0, 2, 0, 2, 1});
  std::string zlib;
  AppendDeflatedQuickly({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()}, zlib);
  std::string zstd(100, '\0');
  zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), bytes.data(), bytes.size(), 1));
  const std::string elements =
      "<layer width='3' height='2'><data><tile gid='1'/><tile/><tile gid='2'/><tile/>"
      "<tile gid='2'/><tile gid='1'/></data></layer>";
  for (const std::string& layer :
       {Csv("\n1,0,2,\r\n0,2,1\n"), elements, Base64(bytes, ""), Base64(zlib, "zlib"),
        Base64(testing::Gzipped(bytes), "gzip"), Base64(zstd, "zstd")}) {
    EXPECT_THAT(Drawn(Load(layer)), ElementsAre("ab..ef",  //
                                                "cd..g.",  //
                                                "..efab",  //
                                                "..g.cd"))
        << layer;
  }
}

TEST_F(TiledMapTest, ReadsJsonWithTilesetsAndTemplatesInEitherFormat) {
  files_["maps/s.tsj"] = R"({"tiles": [{"id": 0, "image": "wide.png"}]})";
  files_["art/t.tj"] = R"({"type": "template", "object": {"gid": 6},
                           "tileset": {"firstgid": 5, "source": "set.tsx"}})";
  const TileMap map = Must(TryFile(R"({
      "width": 4, "height": 1, "tilewidth": 2, "tileheight": 2, "backgroundcolor": "#80010203",
      "tilesets": [{"firstgid": 1, "source": "s.tsj"}],
      "layers": [{"type": "tilelayer", "width": 4, "height": 1, "data": [2147483649, 0, 0, 0]},
                 {"type": "objectgroup", "objects": [{"template": "../art/t.tj", "x": 3, "y": 2},
                     {"template": "../art/t.tj", "gid": 1, "x": 5, "y": 2}]}]})"));
  EXPECT_THAT(Drawn(map), ElementsAre("jihefhij",  //
                                      "mlkg.klm"));
  EXPECT_EQ(map.background, Rgba(1, 2, 3, 0x80));
  EXPECT_EQ(map.pixels, 14);
}

TEST_F(TiledMapTest, TransposesBeforeFlipping) {
  std::vector<uint32_t> gids;
  for (const uint32_t flags : {4, 2, 6, 1, 5, 3}) gids.push_back(flags << 29 | 1);
  EXPECT_THAT(Drawn(Load(Csv(absl::StrJoin(gids, ",")))), ElementsAre("bacddc",  //
                                                                      "dcabba",  //
                                                                      "accabd",  //
                                                                      "bddbac"));
}

TEST_F(TiledMapTest, CutsTilesByMarginSpacingKeyAndSubRectangle) {
  files_["maps/s.png"] = Png({"xxxxxx", "xqrxuv", "xsKxwy"});
  const TileMap map = Load(
      "<tileset firstgid='10' tilewidth='2' tileheight='2' margin='1' spacing='1'>"
      "<image source='s.png' trans='4bc800'/></tileset><tileset firstgid='20'>"
      "<tile id='3' x='1' y='0' width='2' height='1'><image source='wide.png'/></tile></tileset>" +
      Csv("10,11,23,0,0,0"));
  EXPECT_THAT(Drawn(map, {0, 0, 6, 2}), ElementsAre("qruv..",  //
                                                    "s.wyij"));
}

TEST_F(TiledMapTest, OversizedTilesOverlapInRenderOrder) {
  const std::string content = Single("big.png") + Csv("10,1,0,0,10,0");
  EXPECT_THAT(Drawn(Load(content)), ElementsAre("ooab..", "ppnnn.", "..ooo.", "..ppp."));
  EXPECT_THAT(Drawn(Load(content, "renderorder='left-down'")),
              ElementsAre("ooob..", "ppnnn.", "..ooo.", "..ppp."));
  EXPECT_THAT(Drawn(Load(content, "renderorder='right-up'")),
              ElementsAre("ooab..", "ppcdn.", "..ooo.", "..ppp."));
  EXPECT_THAT(Drawn(Load(content, "renderorder='left-up'")),
              ElementsAre("ooob..", "pppdn.", "..ooo.", "..ppp."));
}

TEST_F(TiledMapTest, TilesReachIntoTheViewFromCellsOutsideIt) {
  const TileMap map =
      Load(Single("wide.png", "", "<tileoffset x='-9' y='7'/>") + Csv("0,10,0,0,0,0"));
  EXPECT_EQ(map.layers.at(0)->Extent(), (Rect{-7, 7, 3, 2}));
  EXPECT_THAT(Drawn(map, {-5, 8, 2, 1}), ElementsAre("m."));
  EXPECT_THAT(Drawn(map, {-8, 7, 2, 1}), ElementsAre(".h"));
}

TEST_F(TiledMapTest, TilesCanFitTheGridAndKeepTheirAspect) {
  files_["maps/bar.png"] = Png({"q"});
  EXPECT_THAT(
      Drawn(Load(Single("bar.png", "tilerendersize='grid'") + Csv("10,0,0,0,0,0")), {0, 0, 3, 2}),
      ElementsAre("qq.", "qq."));
  EXPECT_THAT(Drawn(Load(Single("bar.png", "fillmode='preserve-aspect-fit'") +
                         Objects("<object gid='10' y='2' width='4' height='2'/>")),
                    {0, 0, 4, 2}),
              ElementsAre(".qq.", ".qq."));
}

TEST_F(TiledMapTest, GroupsPassOnOffsetTintOpacityAndParallax) {
  const TileMap map =
      Load("<group offsetx='1' opacity='0.5' tintcolor='#00ffff' parallaxx='0.5'>" +
               Csv("1,0,0,0,0,0", "offsety='-2' tintcolor='#ff80ff' parallaxx='0.5'") +
               "</group><group visible='0'>" + Csv("2,2,2,2,2,2") + "</group>",
           "parallaxoriginx='10'");
  ASSERT_EQ(map.layers.size(), 1);
  EXPECT_EQ(map.bounds, (Rect{0, -2, 7, 6}));
  EXPECT_EQ(map.layers[0]->Extent(), (Rect{1, -2, 2, 2}));
  EXPECT_EQ(Colors(map, {1, -2, 1, 1}).Row(0)[0], Rgba(0, 100, 0, 127));
  EXPECT_EQ(map.layers[0]->parallax, (RealPoint{0.25, 1}));
  EXPECT_EQ(map.ParallaxShift(*map.layers[0], {0, 0, 20, 20}), Point{});
  EXPECT_EQ(map.ParallaxShift(*map.layers[0], {8, 8, 20, 20}), (Point{6, 0}));
}

TEST_F(TiledMapTest, TintsRoundAsTiledDoes) {
  files_["maps/dot.png"] = Png({"\xE5"});
  const TileMap map =
      Load("<imagelayer tintcolor='#98ffff'><image source='dot.png'/></imagelayer>");
  // 229 * 152 / 255 is 136.502.
  EXPECT_EQ(Colors(map, {0, 0, 1, 1}).Row(0)[0], Rgba(136, 200, 0));
}

TEST_F(TiledMapTest, FaintPixelsRoundAsTiledDoes) {
  Image image;
  image.MakeColor({1, 1}).Row(0)[0] = Rgba(44, 62, 80, 16);
  files_["maps/dot.png"] = WritePng(image, Effort::kFastest);
  const TileMap map = Load("<imagelayer><image source='dot.png'/></imagelayer>");
  EXPECT_EQ(Colors(map, {0, 0, 1, 1}).Row(0)[0], Rgba(48, 64, 80, 16));
}

TEST_F(TiledMapTest, NamesAreUniquePaths) {
  const TileMap map = Load(
      "<imagelayer name='a'/><imagelayer name='a'/><imagelayer name='a#2'/><objectgroup/>"
      "<group name='g'><objectgroup name='a'/><group><objectgroup/></group></group>");
  std::vector<std::string> names;
  names.reserve(map.layers.size());
  for (const auto& layer : map.layers) names.push_back(layer->name);
  EXPECT_THAT(names, ElementsAre("a", "a#3", "a#2", "layer#1", "g/a", "g/group/layer#1"));
}

TEST_F(TiledMapTest, ImageLayersRepeatBothWays) {
  const auto layer = [](const char* repeat) {
    return StrCat("<imagelayer offsetx='1' offsety='1' ", repeat,
                  "><image source='wide.png'/></imagelayer>");
  };
  EXPECT_THAT(Drawn(Load(layer("")), {0, 0, 5, 3}), ElementsAre(".....", ".hij.", ".klm."));
  EXPECT_THAT(Drawn(Load(layer("repeatx='1'")), {0, 0, 5, 3}),
              ElementsAre(".....", "jhijh", "mklmk"));
  EXPECT_THAT(Drawn(Load(layer("repeaty='1'")), {0, -1000, 5, 3}),
              ElementsAre(".klm.", ".hij.", ".klm."));
}

TEST_F(TiledMapTest, ObjectsAreSortedByYUnlessToldNotTo) {
  const std::string objects =
      "<object gid='1' x='1' y='3'/><object gid='2' x='0.6' y='2.4'/>"
      "<object width='3' height='3' rotation='5'/><object gid='1' y='2' visible='0'/>";
  EXPECT_THAT(Drawn(Load(Objects(objects)), {0, 0, 3, 3}), ElementsAre(".ef", ".ab", ".cd"));
  EXPECT_THAT(Drawn(Load(Objects(objects, "draworder='index'")), {0, 0, 3, 3}),
              ElementsAre(".ef", ".gb", ".cd"));
}

TEST_F(TiledMapTest, ObjectsAreAlignedScaledFlippedAndTurned) {
  EXPECT_THAT(
      Drawn(Load(Single("wide.png", "objectalignment='topright'") +
                 Objects("<object gid='10' x='3'/><object gid='10' x='5' y='3' rotation='90'/>"
                         "<object gid='2147483649' x='5' y='2' width='4' height='2'/>")),
            {0, 0, 9, 3}),
      ElementsAre("hijkhbbaa",  //
                  "klmliddcc",  //
                  "...mj...."));
  // The middle pixel's centre is on the edge between two, and Tiled takes the first.
  EXPECT_THAT(Drawn(Load(Objects("<object gid='1' y='2' width='3' height='2'/>")), {0, 0, 3, 2}),
              ElementsAre("aab", "ccd"));
}

TEST_F(TiledMapTest, AnObjectAcrossSquaresIsBlendedOnce) {
  const TileMap map = Load(Objects("<object gid='1' x='255' y='1' opacity='0.5'/>"));
  const Surface<Color> colors = Colors(map, {255, -1, 2, 2});
  for (int i = 0; i < 4; ++i) EXPECT_EQ(colors.Row(0)[i], Rgba('a' + i, 200, 0, 127));
}

TEST_F(TiledMapTest, InfiniteMapsCoverTheirChunksHoweverFarApart) {
  const TileMap map = Load(
      "<layer><data encoding='csv'><chunk x='-1' y='-1' width='2' height='1'>1,2</chunk>"
      "<chunk x='8000000' y='8000000' width='1' height='1'>1</chunk></data></layer>"
      "<layer width='3' height='2'><data encoding='csv'/></layer>",
      "infinite='1'");
  EXPECT_EQ(map.bounds, Rect::Between(-32, -32, 16000032, 16000032));
  EXPECT_THAT(Drawn(map, {-2, -2, 4, 2}), ElementsAre("abef", "cdg."));
  EXPECT_THAT(Drawn(map, {15999999, 16000000, 3, 1}), ElementsAre(".ab"));
}

TEST_F(TiledMapTest, AFrameGivesWayOnceItsTimeIsExceeded) {
  const auto timeline = [&](int second_duration) {
    const TileMap map = Load(StrCat(
        "<tileset firstgid='10' tilewidth='1' tileheight='2'><image source='wide.png'/>"
        "<tile id='0'><animation><frame tileid='1' duration='2'/><frame tileid='2' duration='",
        second_duration, "'/></animation></tile></tileset>", Csv("10,0,0,0,0,0")));
    std::string shown;
    for (int time = 0; time < 9; ++time) shown += Drawn(map, {0, 0, 1, 1}, time)[0];
    return shown;
  };
  EXPECT_EQ(timeline(3), "iiijjjiij");
  EXPECT_EQ(timeline(0), "iiijjjjjj");
}

class Recorder final : public Canvas {
 public:
  void FillInside(std::span<const Rect> /*areas*/, const Paint& /*paint*/) override {}
  void Fill(const Bitmap& /*mask*/, Point /*at*/, const Paint& /*paint*/) override {}
  void Blit(const Sprite& sprite, Point /*at*/) override { sprites.push_back(sprite); }

  std::vector<Sprite> sprites;
};

std::vector<Sprite> Blits(const MapLayer& layer, const Rect& view) {
  Recorder canvas;
  canvas.set_clip(Rect::Of(view.size()));
  layer.Draw(0, -view.origin(), canvas);
  return canvas.sprites;
}

TEST_F(TiledMapTest, OnlyWhatIsNearTheClipIsDrawn) {
  std::string objects;
  for (int i = 0; i < 400; ++i) objects += StrCat("<object gid='1' y='2' x='", 300 * i, "'/>");
  const TileMap map =
      Load(StrCat("<layer width='200' height='200'><data encoding='csv'>",
                  absl::StrJoin(std::vector(40000, 1), ","), "</data></layer>", Objects(objects)));
  EXPECT_EQ(Blits(*map.layers.at(0), {30, 30, 6, 4}).size(), 6);
  EXPECT_EQ(Blits(*map.layers.at(1), {3000, 0, 6, 4}).size(), 1);
}

TEST_F(TiledMapTest, TilesHaveTheirOwnOpacityAndThePreparedTable) {
  const TileMap map = Load(Csv("1,2,0,0,0,0", "opacity='0.5'"));
  const IndexTable table{};
  std::vector<Color> tints;
  map.layers.at(0)->Prepare([&](Sheet& /*sheet*/, Color tint) {
    tints.push_back(tint);
    return &table;
  });
  EXPECT_THAT(tints, ElementsAre(Rgba(255, 255, 255, 127)));
  const std::vector<Sprite> sprites = Blits(*map.layers[0], map.bounds);
  ASSERT_EQ(sprites.size(), 2);
  EXPECT_EQ(sprites[0].opacity, Opacity::kOpaque);
  EXPECT_EQ(sprites[1].opacity, Opacity::kKeyed);
  EXPECT_EQ(sprites[1].tinted_indices, &table);
}

TEST_F(TiledMapTest, WhatNeverShowsIsNotRefused) {
  EXPECT_EQ(ErrorOf(Try(Single("photo.jpg") + Csv("10,0,0,0,0,0", "visible='0' mode='add'") +
                        Objects("<object visible='0'><text/></object>"))),
            "no error");
}

TEST_F(TiledMapTest, RefusalsNameTheFileAndTheCause) {
  std::string deep_xml;
  std::string deep_json;
  for (int i = 0; i < 200; ++i) {
    deep_xml = "<group>" + deep_xml + "</group>";
    deep_json = R"({"type": "group", "layers": [)" + deep_json + "]}";
  }
  const std::string uses_10 = Csv("10,0,0,0,0,0");
  const std::pair<std::string, const char*> cases[] = {
      {ErrorOf(Try("", "orientation='hexagonal'")), "orientation \"hexagonal\" is not supported"},
      {ErrorOf(Try("", "orientation='isometric'")), "isometric"},
      {ErrorOf(Try("", "orientation='staggered'")), "staggered"},
      {ErrorOf(Try("<group name='g' mode='add'/>")), "layer \"g\": blend mode \"add\""},
      {ErrorOf(Try(Objects("<object id='7' gid='1' rotation='45'/>"))), "object 7: rotation by 45"},
      {ErrorOf(Try(Objects("<object><text>Hi</text></object>"))), "text objects"},
      {ErrorOf(Try(Objects("<object template='t.tx'/>"))), "maps/t.tx: no such file"},
      {ErrorOf(Try(Objects("<object gid='1' width='1e6' height='2'/>"))), "width: 1000000"},
      {ErrorOf(Try(Objects("<object gid='1' x='nan'/>"))), "x: \"nan\" is not a number"},
      {ErrorOf(Try(Single("photo.jpg") + uses_10)), "maps/photo.jpg: this is a JPEG"},
      {ErrorOf(Try("<imagelayer><image><data/></image></imagelayer>")), "embedded images"},
      {ErrorOf(Try("<tileset firstgid='10'><tile id='0' x='1'><image source='wide.png'/></tile>"
                   "</tileset>" +
                   uses_10)),
       "tile 0: it reaches outside its image"},
      {ErrorOf(Try(Csv("0,3,0,0,0,0"))), "cell (1, 0): tileset \"set\": there is no tile 2"},
      {ErrorOf(Try(Csv("1,2"))), "the data has 2 tiles, not 6"},
      {ErrorOf(Try(Csv("1,x"))), "\"x\" is not a tile number"},
      {ErrorOf(Try(Csv("", "tintcolor='red'"))), "tintcolor: \"red\""},
      {ErrorOf(Try(Csv("", "parallaxx='1e6'"))), "parallax factor is past the limit"},
      {ErrorOf(Try(Base64("junk", "zstd"))), "damaged"},
      {ErrorOf(Try(Base64("junk", "lzma"))), "compression \"lzma\" is not supported"},
      {ErrorOf(Try("<layer width='99999' height='99999'><data>1</data></layer>")),
       "past the limit of 67108864 cells"},
      {ErrorOf(Try(deep_xml)), "nesting"},
      {ErrorOf(TryFile(R"({"layers": [)" + deep_json + "]}")), "nesting"},
      {ErrorOf(TryFile("<map/>")), "tilewidth is missing"},
      {ErrorOf(TryFile("<map")), "bad XML"},
      {ErrorOf(TryFile("{")), "bad JSON"},
      {ErrorOf(TryFile(R"({"layers": 3})")), "layers: expected a list"},
      {ErrorOf(TryFile(R"({"layers": [{"type": "mesh"}]})")), "layers of type \"mesh\""},
      {ErrorOf(TryFile(R"({"type": "tileset"})")), "this is not a Tiled map"}};
  for (const auto& [error, cause] : cases) {
    EXPECT_TRUE(error.starts_with("maps/m: ")) << error;
    EXPECT_THAT(error, HasSubstr(cause));
  }
}

TEST(IsTiledMapTest, GoesByContent) {
  EXPECT_TRUE(IsTiledMap("\xEF\xBB\xBF<?xml version='1.0'?>\n<map orientation='orthogonal'/>"));
  EXPECT_TRUE(IsTiledMap(R"( {"layers": [], "tilewidth": 8})"));
  EXPECT_FALSE(IsTiledMap(R"({"layers": [], "width": 8})"));
  EXPECT_FALSE(IsTiledMap("<tileset tilewidth='8'><grid orientation='orthogonal'/></tileset>"));
  EXPECT_FALSE(IsTiledMap("layers { name: \"<map orientation\" }"));
}

}  // namespace
}  // namespace frameproof
