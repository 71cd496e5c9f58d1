#include "tests/bench/scenes.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "renderer/formats/png/png_writer.h"
#include "renderer/world/noise.h"
#include "tests/bench/harness.h"

namespace frameproof::bench {
namespace {

pb::Layer& AddLayer(pb::Scene& scene) {
  pb::Layer& layer = *scene.add_layers();
  layer.set_name("layer");
  return layer;
}

pb::Layer& ClearedLayer(pb::Scene& scene, Size size) {
  Write(size, scene.mutable_canvas());
  pb::Layer& layer = AddLayer(scene);
  layer.add_ops()->set_fill("#" + HexColor(kGround));
  return layer;
}

pb::Sheet& AddSheet(pb::Scene& scene) {
  pb::Sheet& sheet = *scene.add_sheets();
  sheet.set_name("sheet");
  sheet.set_file("sheet.png");
  return sheet;
}

pb::Blit& AddBlit(pb::Layer& layer, Point at) {
  pb::Blit& blit = *layer.add_ops()->mutable_blit();
  blit.set_sheet("sheet");
  blit.set_x(static_cast<int32_t>(at.x));
  blit.set_y(static_cast<int32_t>(at.y));
  return blit;
}

// Returns it as a PNG too.
template <typename ColorAt>
std::string MakePicture(Size size, Image& out, ColorAt color_at) {
  Surface<Color>& pixels = out.MakeColor(size);
  for (Coord y = 0; y < size.height; ++y) {
    for (Coord x = 0; x < size.width; ++x) pixels.Row(y)[x] = color_at(x, y);
  }
  return WritePng(out, Effort::kFastest);
}

Color TileAt(Coord x, Coord y) {
  const uint32_t base = Hash(10, x / Town::kTile, y / Town::kTile);
  const uint32_t shade = x % Town::kTile + 2 * (y % Town::kTile) + Hash(11, x, y) % 8;
  return Rgba(base % 200 + shade, (base >> 8) % 200 + shade, (base >> 16) % 200 + shade);
}

// Channels are multiples of 15 and alphas of 17, so that peers can premultiply without rounding.
Color SpriteAt(Coord x, Coord y) {
  const Point d{x % Town::kSprite - 16, y % Town::kSprite - 16};
  const uint32_t chance = Hash(12, x / 2, y / 2);
  return Rgba(chance % 18 * 15, (chance >> 8) % 18 * 15, (chance >> 16) % 18 * 15,
              17 * std::clamp<Coord>(18 - (d.x * d.x + d.y * d.y) / 16, 0, 15));
}

std::string TownMap(Size cells, const std::vector<Coord>& numbers) {
  return absl::StrFormat(
      R"(<map orientation="orthogonal" width="%1$d" height="%2$d" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="64" columns="8">
      <image source="tiles.png"/></tileset>
      <layer name="ground" width="%1$d" height="%2$d"><data encoding="csv">%3$s</data></layer>
      </map>)",
      cells.width, cells.height, absl::StrJoin(numbers, ","));
}

}  // namespace

Stage::Stage(const pb::Scene& message, const Files& files)
    : scene(Scene::Compile(message,
                           [&](const std::string& name) {
                             return std::make_shared<const std::string>(files.at(name));
                           })
                .value()),
      inputs(scene->Bind({}).value()),
      renderer(*scene) {}

const Image& Stage::Draw(View view) {
  if (view.inputs == nullptr) view.inputs = &inputs;
  Require(renderer.SetView(view).ok(), "the view can be drawn");
  renderer.Draw(image);
  return image;
}

Balls::Balls(int colors) {
  const std::string png = MakePicture(kBall, ball, [&](Coord x, Coord y) {
    const uint32_t shade = Hash(1, (64 * y + x) / 3) % colors;
    const Point d{x - 32, y - 32};
    return d.x * d.x + d.y * d.y < 900 ? Rgba(shade % 12 * 20, 99 + shade / 12, 40) : kKeyColor;
  });
  pb::Scene scene;
  AddSheet(scene).set_key("#" + HexColor(kKeyColor));
  pb::Layer& layer = ClearedLayer(scene, kScreen);
  for (int i = 0; i < 100; ++i) {
    places.push_back({kFrames + Hash(2, i) % (kScreen.width - kBall.width - kFrames),
                      Hash(3, i) % (kScreen.height - kBall.height)});
    AddBlit(layer, places.back());
  }
  stage = std::make_unique<Stage>(scene, Stage::Files{{"sheet.png", png}});
}

Pages::Pages() : texts(kFrames) {
  const std::string png =
      MakePicture({kCell.width, 96 * kCell.height}, atlas, [](Coord x, Coord y) {
        return y >= kCell.height && Hash(4, kCell.width * y + x) % 3 == 0 ? kWhite : kClear;
      });
  pb::Scene scene;
  pb::Font& font = *scene.add_fonts();
  font.set_name("font");
  font.set_file("font.png");
  Write(kCell, font.mutable_cell());
  (*scene.mutable_variables())["page"] = "";
  pb::Text& text = *ClearedLayer(scene, kScreen).add_ops()->mutable_text();
  text.set_text("{page}");
  text.set_font("font");
  text.set_color("#" + HexColor(kInk));
  stage = std::make_unique<Stage>(scene, Stage::Files{{"font.png", png}});

  for (int frame = 0; frame < kFrames; ++frame) {
    for (int i = 0; i < 81 * 30 - 1; ++i)
      texts[frame] += static_cast<char>(i % 81 == 80 ? '\n' : '!' + Hash(5, frame, i) % 94);
    pb::View view;
    (*view.mutable_variables())["page"] = texts[frame];
    inputs.push_back(stage->scene->Bind(view).value());
  }
}

Town::Town(Size screen) {
  const Size cells = CellsUnder(Rect::Of(screen) + Camera(kFrames), {kTile, kTile}).Grown(4).size();
  std::vector<Coord> numbers;
  for (Coord i = 0; i < cells.area(); ++i) {
    const Coord tile = Hash(13, i) % (kTilesAcross * kTilesAcross);
    numbers.push_back(tile + 1);
    tiles.push_back({{tile % kTilesAcross * kTile, tile / kTilesAcross * kTile},
                     {i % cells.width * kTile, i / cells.width * kTile}});
  }
  pb::Scene scene;
  Write(screen, scene.mutable_canvas());
  pb::Map& map = *scene.add_maps();
  map.set_name("map");
  map.set_file("map.tmx");
  scene.add_layers()->set_map("map");
  AddSheet(scene);
  pb::Layer& layer = AddLayer(scene);
  const Point farthest = Camera(kFrames);
  for (Coord i = 0; i < 500 * screen.area() / (Coord{1920} * 1080); ++i) {
    const Point in_sheet{i % kSpritesAcross * kSprite, i / 4 % kSpritesAcross * kSprite};
    const Point at = farthest + Point{Hash(14, i) % (screen.width - kSprite - farthest.x),
                                      Hash(15, i) % (screen.height - kSprite - farthest.y)};
    sprites.push_back({in_sheet, at});
    Write(Rect::Of(in_sheet, {kSprite, kSprite}), AddBlit(layer, at).mutable_source());
  }
  constexpr Size kSheet{kTile * kTilesAcross, kSprite * kSpritesAcross};
  stage = std::make_unique<Stage>(
      scene, Stage::Files{{"map.tmx", TownMap(cells, numbers)},
                          {"tiles.png", MakePicture(kSheet, tile_sheet, TileAt)},
                          {"sheet.png", MakePicture(kSheet, sprite_sheet, SpriteAt)}});
}

std::vector<Image> ValleyFrames(Size size) {
  pb::Scene scene;
  Write(size, scene.mutable_canvas());
  Write(Size{100, 60}, scene.mutable_world()->mutable_cells());
  Stage stage(scene);
  std::vector<Image> frames;
  for (int frame = 0; frame < kFrames; ++frame) {
    stage.Draw({.seed = 7, .tick = Coord{9} * frame, .camera = {Coord{13} * frame, frame}});
    frames.push_back(std::exchange(stage.image, {}));
  }
  return frames;
}

std::vector<Image> TownFrames(Size size) {
  Town town(size);
  std::vector<Image> frames;
  for (int frame = 0; frame < kFrames; ++frame) {
    town.Draw(frame);
    frames.push_back(std::exchange(town.stage->image, {}));
  }
  return frames;
}

}  // namespace frameproof::bench
