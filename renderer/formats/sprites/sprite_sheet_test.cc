#include "renderer/formats/sprites/sprite_sheet.h"

#include "renderer/formats/fonts/testing.h"
#include "renderer/formats/png/png_writer.h"

namespace frameproof {
namespace {

using ::testing::ElementsAre;
using testing::ErrorOf;
using ::testing::HasSubstr;
using testing::Must;
using ::testing::Pair;

// Every name that ends in .png is a 6x4 picture whose red counts its pixels.
absl::StatusOr<SpriteSheet> Load(const std::string& name, Size cell = {},
                                 const std::string& json = "") {
  Image image;
  Surface<Color>& colors = image.MakeColor({6, 4});
  for (int i = 0; i < 24; ++i) colors.Row(0)[i] = Rgba(i, 0, 0);
  return LoadSpriteSheet(name, cell, "", [&](const std::string& wanted) -> absl::StatusOr<Bytes> {
    if (!wanted.starts_with("art/")) return absl::NotFoundError(wanted + ": no such file");
    return std::make_shared<const std::string>(
        wanted.ends_with(".png") ? WritePng(image, Effort::kFastest) : json);
  });
}

absl::StatusOr<SpriteSheet> Aseprite(const std::string& frames, const std::string& tags = "") {
  return Load(
      "art/a.json", {},
      R"({"frames": )" + frames + R"(, "meta": {"image": "a.png", "frameTags": [)" + tags + "]}}");
}

std::string Frame(int x, const std::string& more = "") {
  return absl::StrCat(R"({"frame": {"x": )", x, R"(, "y": 1, "w": 2, "h": 3})", more, "}");
}

std::vector<Rect> Sources(const SpriteSheet& sheet) {
  std::vector<Rect> sources;
  sources.reserve(sheet.frames.size());
  for (const SpriteFrame& frame : sheet.frames) sources.push_back(frame.source);
  return sources;
}

TEST(SpriteSheetTest, APngIsOneFrame) {
  const absl::StatusOr<SpriteSheet> sheet = Load("art/a.png");
  ASSERT_TRUE(sheet.ok()) << sheet.status();
  EXPECT_THAT(sheet->frames, ElementsAre(SpriteFrame{.source = {0, 0, 6, 4}, .size = {6, 4}}));
  EXPECT_EQ(sheet->pixels.Row(3)[5], Rgba(23, 0, 0));
}

TEST(SpriteSheetTest, CellsComeFromTheCallerOrElseTheName) {
  const auto quarters =
      ElementsAre(Rect{0, 0, 3, 2}, Rect{3, 0, 3, 2}, Rect{0, 2, 3, 2}, Rect{3, 2, 3, 2});
  EXPECT_THAT(Sources(Must(Load("art/a.png", {3, 2}))), quarters);
  EXPECT_THAT(Sources(Must(Load("art/my-hero-table-3-2.png"))), quarters);
  EXPECT_THAT(Sources(Must(Load("art/a-table-1-1.png", {3, 2}))), quarters);
  EXPECT_EQ(Must(Load("art/a-table-3.png")).frames.size(), 1);
  EXPECT_EQ(Must(Load("art/a-table-3-2/b.png")).frames.size(), 1);
}

TEST(SpriteSheetTest, RefusesCellsThatDoNotFit) {
  EXPECT_EQ(ErrorOf(Load("art/a.png", {4, 4})),
            "art/a.png: the image is 6x4, which is not a whole number of 4x4 cells");
  EXPECT_THAT(ErrorOf(Load("art/a-table-0-2.png")), HasSubstr("cell: width: 0"));
  EXPECT_THAT(ErrorOf(Load("art/a.json", {1, 1}, "{}")), HasSubstr("give no cell size"));
}

TEST(AsepriteTest, BothFormsKeepTheFilesOrder) {
  const auto in_order = ElementsAre(Rect{4, 1, 2, 3}, Rect{0, 1, 2, 3});
  EXPECT_THAT(Sources(Must(Aseprite("[" + Frame(4) + "," + Frame(0) + "]"))), in_order);
  EXPECT_THAT(Sources(Must(Aseprite(R"({"a 9": )" + Frame(4) + R"(, "a 10": )" + Frame(0) + "}"))),
              in_order);
}

TEST(AsepriteTest, ReadsTrimmingAndDurations) {
  const std::string frame = Frame(0, R"(, "duration": 80, "sourceSize": {"w": 9, "h": 8},
                                        "spriteSourceSize": {"x": 5, "y": 4, "w": 2, "h": 3})");
  EXPECT_THAT(Must(Aseprite("[" + frame + "]")).frames,
              ElementsAre(SpriteFrame{{0, 1, 2, 3}, {5, 4}, {9, 8}, 80}));
}

TEST(AsepriteTest, TagsListOneLoop) {
  const SpriteSheet sheet =
      Must(Aseprite("[" + Frame(0) + "," + Frame(1) + "," + Frame(2) + "," + Frame(3) + "]",
                    R"({"name": "a", "from": 1, "to": 3, "direction": "forward"},
                       {"name": "b", "from": 1, "to": 3, "direction": "reverse"},
                       {"name": "c", "from": 0, "to": 3, "direction": "pingpong"},
                       {"name": "d", "from": 0, "to": 3, "direction": "pingpong_reverse"},
                       {"name": "e", "from": 2, "to": 2, "direction": "pingpong"})"));
  std::map<std::string, std::vector<int>> loops;
  for (const auto& [name, tag] : sheet.tags) loops[name] = tag.frames;
  EXPECT_THAT(loops,
              ElementsAre(Pair("a", std::vector{1, 2, 3}), Pair("b", std::vector{3, 2, 1}),
                          Pair("c", std::vector{0, 1, 2, 3, 2, 1}),
                          Pair("d", std::vector{3, 2, 1, 0, 1, 2}), Pair("e", std::vector{2})));
}

TEST(AsepriteTest, ABadTagSpoilsOnlyItself) {
  const SpriteSheet sheet =
      Must(Aseprite("[" + Frame(0) + "]", R"({"name": "far", "from": 0, "to": 1},
           {"name": "odd", "from": 0, "to": 0, "direction": "up"}, {"name": "good", "from": 0, "to": 0})"));
  EXPECT_THAT(sheet.tags.at("far").problem.ToString(), HasSubstr("frame 1 is not in the sheet"));
  EXPECT_THAT(sheet.tags.at("odd").problem.ToString(), HasSubstr("direction \"up\""));
  EXPECT_THAT(sheet.tags.at("good").frames, ElementsAre(0));
}

TEST(AsepriteTest, RefusalsNameTheFileAndTheCause) {
  const std::pair<std::string, const char*> cases[] = {
      {ErrorOf(Aseprite("[" + Frame(4, R"(, "rotated": true)") + "]")),
       "frame 0: it reaches outside"},
      {ErrorOf(Aseprite("[" + Frame(5) + "]")), "frame 0: it reaches outside the 6x4 image"},
      {ErrorOf(Aseprite(
           "[" +
           Frame(0, R"(, "spriteSourceSize": {"x": 0, "y": 0}, "sourceSize": {"w": 4, "h": 0})") +
           "]")),
       "frame 0: it has no width or no height"},
      {ErrorOf(Aseprite("[7]")), "frame 0: frame: x: expected a whole number"},
      {ErrorOf(Aseprite("[]")), "frames: 0"},
      {ErrorOf(Aseprite(R"({"a": {}, "a": {}})")), "two frames have the same name"},
      {ErrorOf(Aseprite("[")), "bad JSON"},
      {ErrorOf(Load("art/a.json", {}, "{}")), "this is not a sheet of Aseprite or TexturePacker"}};
  for (const auto& [error, cause] : cases) {
    EXPECT_THAT(error, HasSubstr(absl::StrCat("art/a.json: ", cause)));
  }
}

}  // namespace
}  // namespace frameproof
