// Holds the short cuts for maps and large frames to the same tiles blitted one by one.

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "renderer/formats/png/png_writer.h"
#include "renderer/scene/testing.h"

namespace frameproof {
namespace {

using testing::Random;

constexpr uint32_t kTiledFlipX = 0x80000000;

// A random map under some translucent discs, as a scene with the map and one with a blit a cell.
class RandomMap {
 public:
  // A `solid` one has an opaque tile in every cell.
  RandomMap(Random& random, Size canvas, Size tile, bool solid, bool blends)
      : random_(random),
        tile_(tile),
        cells_{canvas.width / tile.width + 3, canvas.height / tile.height + 3} {
    for (pb::Scene* scene : {&with_map, &with_blits}) Write(canvas, scene->mutable_canvas());
    pb::Map& map = *with_map.add_maps();
    map.set_name("map");
    map.set_file("map.tmx");
    with_map.add_layers()->set_map("map");
    with_blits.add_layers()->set_name("tiles");
    AddSheet("0.png", /*holes=*/false);
    AddSheet("1.png", !solid);
    AddCells(solid);
    if (blends) AddDiscs(canvas);
  }

  pb::Scene with_map;
  pb::Scene with_blits;
  std::map<std::string, std::string> files;

 private:
  // Two tiles by two. Only the last can have holes.
  void AddSheet(const std::string& name, bool holes) {
    std::array<Color, 8> colors{};
    for (Color& color : colors) color = random_.Opaque();
    Image image;
    Surface<Color>& pixels = image.MakeColor({2 * tile_.width, 2 * tile_.height});
    for (Color& pixel : std::span(pixels.Row(0), pixels.size().area()))
      pixel = colors[random_.Between(0, 7)];
    if (holes) pixels.Row(pixels.height() - 1)[pixels.width() - 1] = kClear;
    files[name] = WritePng(image, Effort::kFastest);
    pb::Sheet& sheet = *with_blits.add_sheets();
    sheet.set_name(name);
    sheet.set_file(name);
  }

  void AddCells(bool solid) {
    std::vector<uint32_t> gids;
    for (Coord i = 0; i < cells_.area(); ++i) {
      if (!solid && random_.OneIn(30)) {
        gids.push_back(0);
        continue;
      }
      const Coord sheet = random_.OneIn(10);
      const Coord number = random_.Between(0, 3);
      const bool flip = random_.OneIn(20);
      gids.push_back((1 + 4 * sheet + number) | (flip ? kTiledFlipX : 0));
      pb::Blit& blit = *with_blits.mutable_layers(0)->add_ops()->mutable_blit();
      blit.set_sheet(absl::StrCat(sheet, ".png"));
      blit.set_x(static_cast<int32_t>(i % cells_.width * tile_.width));
      blit.set_y(static_cast<int32_t>(i / cells_.width * tile_.height));
      blit.set_flip_x(flip);
      Write(Rect::Of({number % 2 * tile_.width, number / 2 * tile_.height}, tile_),
            blit.mutable_source());
    }
    files["map.tmx"] = absl::StrFormat(
        R"(<map orientation="orthogonal" renderorder="%6$s" width="%1$d" height="%2$d" tilewidth="%3$d" tileheight="%4$d">
        <tileset firstgid="1" tilewidth="%3$d" tileheight="%4$d" tilecount="4" columns="2"><image source="0.png"/></tileset>
        <tileset firstgid="5" tilewidth="%3$d" tileheight="%4$d" tilecount="4" columns="2"><image source="1.png"/></tileset>
        <layer name="tiles" width="%1$d" height="%2$d"><data encoding="csv">%5$s</data></layer></map>)",
        cells_.width, cells_.height, tile_.width, tile_.height, absl::StrJoin(gids, ","),
        random_.OneIn(2) ? "right-down" : "left-up");
  }

  void AddDiscs(Size canvas) {
    pb::Layer& layer = *with_map.add_layers();
    layer.set_name("discs");
    for (int i = 0; i < 20; ++i) {
      pb::Disc& disc = *layer.add_ops()->mutable_disc();
      disc.set_x(static_cast<int32_t>(random_.Around(canvas).x));
      disc.set_y(static_cast<int32_t>(random_.Around(canvas).y));
      disc.set_radius(static_cast<int32_t>(random_.Between(0, 50)));
      disc.set_color("#" + HexColor(Rgba(random_.Channel(), 90, 9, 128)));
    }
    *with_blits.add_layers() = layer;
  }

  Random& random_;
  Size tile_;
  Size cells_;
};

// Each frame is drawn over the last, so a clear that is wrongly skipped shows.
void ExpectTheSame(const RandomMap& map, Target target) {
  const FileReader read = testing::ReaderOf(map.files);
  testing::Stage fast(map.with_map, read);
  testing::Stage slow(map.with_blits, read);
  for (const Point camera : {Point{1, 2}, Point{-1, 0}, Point{0, 0}, Point{7, 150}}) {
    const View view{.camera = camera, .target = target, .inputs = &slow.inputs};
    ASSERT_TRUE(slow.renderer.SetView(view).ok());
    // Drawing in phases takes no bands.
    slow.renderer.Draw(slow.image, [](int, absl::string_view) {});
    testing::WithEachKernelSet([&](const std::string& kernels) {
      EXPECT_EQ(
          testing::FirstDifference(fast.Draw({.camera = camera, .target = target}), slow.image), "")
          << kernels << " at " << camera.x << ", " << camera.y;
    });
  }
}

TEST(MapReferenceTest, AMapIsItsTilesBlittedOneByOne) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Size canvas{random.Between(1, 300), random.Between(1, 20)};
    const Size tile{seed % 5 == 0   ? 1
                    : seed % 5 == 1 ? 16
                                    : random.Between(2, 40),
                    random.Between(2, 9)};
    const RandomMap map(random, canvas, tile, /*solid=*/seed % 2 == 0, /*blends=*/seed % 4 < 2);
    for (const Target target : {Target::kColor, Target::kOneBit}) ExpectTheSame(map, target);
  }
}

TEST(MapReferenceTest, BandsDoNotShowInALargeFrame) {
  Random random(1);
  ExpectTheSame(RandomMap(random, {1000, 530}, {48, 20}, /*solid=*/true, /*blends=*/true),
                Target::kColor);
}

}  // namespace
}  // namespace frameproof
