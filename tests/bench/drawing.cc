#include <SDL.h>
#include <pixman.h>

#include <vector>

#include "renderer/formats/png_writer.h"
#include "renderer/world/noise.h"
#include "server/checks/differ.h"
#include "tests/bench/harness.h"

namespace frameproof::bench {
namespace {

constexpr Color kGround = 0xFF181A29;

pb::Layer& ClearedLayer(pb::Scene& scene, Size size) {
  Write(size, scene.mutable_canvas());
  pb::Layer& layer = *scene.add_layers();
  layer.set_name("layer");
  layer.add_ops()->set_fill("#" + HexColor(kGround));
  return layer;
}

void RequireEqual(const Image& ours, const Image& theirs) {
  Require(Differ().Compare(ours, theirs).Count() == 0, "both draw the same pixels");
}

pixman_image_t* Wrap(Surface<Color>& pixels, pixman_format_code_t format) {
  return pixman_image_create_bits(format, pixels.width(), pixels.height(), pixels.Row(0),
                                  4 * pixels.width());
}

}  // namespace

void RaceSprites() {
  constexpr Size kScreen{320, 240};
  Image sprite;
  Surface<Color>& art = sprite.MakeColor({64, 64});
  for (Coord i = 0; i < art.size().area(); ++i) {
    const Point d{i % 64 - 32, i / 64 - 32};
    art.Row(0)[i] =
        d.x * d.x + d.y * d.y < 900 ? Rgba(Hash(1, i / 3) % 12 * 20, 99, 40) : Rgba(255, 0, 255);
  }
  pb::Scene scene;
  pb::Sheet& sheet = *scene.add_sheets();
  sheet.set_name("ball");
  sheet.set_file("ball.png");
  sheet.set_key("#FF00FF");
  pb::Layer& layer = ClearedLayer(scene, kScreen);
  for (int i = 0; i < 100; ++i) {
    pb::Blit& blit = *layer.add_ops()->mutable_blit();
    blit.set_sheet("ball");
    blit.set_x(kFrames + Hash(2, i) % (kScreen.width - 64 - kFrames));
    blit.set_y(Hash(3, i) % (kScreen.height - 64));
  }
  Stage stage(scene, WritePng(sprite, Effort::kFastest));

  Image theirs;
  const auto wrap = [](Surface<Color>& pixels) {
    return SDL_CreateRGBSurfaceWithFormatFrom(pixels.Row(0), pixels.width(), pixels.height(), 32,
                                              4 * pixels.width(), SDL_PIXELFORMAT_ARGB8888);
  };
  SDL_Surface* screen = wrap(theirs.MakeColor(kScreen));
  SDL_Surface* ball = wrap(art);
  SDL_SetSurfaceBlendMode(ball, SDL_BLENDMODE_NONE);
  SDL_SetColorKey(ball, SDL_TRUE, Rgba(255, 0, 255));
  SDL_SetSurfaceRLE(ball, 1);
  Race(
      "320x240: clear, 100 keyed 64x64 sprites", "SDL2 with RLE",
      [&](int frame) { stage.Draw({.camera = {frame, 0}}); },
      [&](int frame) {
        SDL_FillRect(screen, nullptr, kGround);
        for (int i = 1; i < layer.ops_size(); ++i) {
          SDL_Rect at{layer.ops(i).blit().x() - frame, layer.ops(i).blit().y(), 0, 0};
          SDL_BlitSurface(ball, nullptr, screen, &at);
        }
      });
  RequireEqual(stage.image, theirs);
}

// Every frame has other words, so ours lays all the text out again each time.
void RaceText() {
  constexpr Size kScreen{640, 480};
  constexpr Color kInk = 0xFFF0BE35;
  Image atlas;
  Surface<Color>& cells = atlas.MakeColor({8, 16 * 96});
  for (Coord i = 0; i < cells.size().area(); ++i)
    cells.Row(0)[i] = i >= 128 && Hash(4, i) % 3 == 0 ? kWhite : kClear;
  pb::Scene scene;
  pb::Font& font = *scene.add_fonts();
  font.set_name("font");
  font.set_file("font.png");
  Write(Size{8, 16}, font.mutable_cell());
  (*scene.mutable_variables())["page"] = "";
  pb::Text& text = *ClearedLayer(scene, kScreen).add_ops()->mutable_text();
  text.set_text("{page}");
  text.set_font("font");
  text.set_color("#" + HexColor(kInk));
  Stage stage(scene, WritePng(atlas, Effort::kFastest));

  std::vector<std::string> pages(kFrames);
  std::vector<Inputs> inputs;
  for (int frame = 0; frame < kFrames; ++frame) {
    for (int i = 0; i < 81 * 30 - 1; ++i)
      pages[frame] += static_cast<char>(i % 81 == 80 ? '\n' : '!' + Hash(5, frame, i) % 94);
    pb::View view;
    (*view.mutable_variables())["page"] = pages[frame];
    inputs.push_back(stage.scene->Bind(view).value());
  }

  // pixman's fastest way: its glyph cache, with a solid source.
  Image theirs;
  Surface<Color>& pixels = theirs.MakeColor(kScreen);
  pixman_image_t* screen = Wrap(pixels, PIXMAN_a8r8g8b8);
  const pixman_color_t ink{Red(kInk) * 257, Green(kInk) * 257, Blue(kInk) * 257, 0xFFFF};
  pixman_image_t* solid = pixman_image_create_solid_fill(&ink);
  pixman_glyph_cache_t* cache = pixman_glyph_cache_create();
  pixman_glyph_cache_freeze(cache);
  std::vector<const void*> glyphs;
  for (Coord cell = 0; cell < 96; ++cell) {
    pixman_image_t* mask = pixman_image_create_bits(PIXMAN_a8, 8, 16, nullptr, 0);
    for (Coord i = 0; i < 128; ++i)
      reinterpret_cast<uint8_t*>(pixman_image_get_data(mask))[i] = Alpha(cells.Row(16 * cell)[i]);
    glyphs.push_back(pixman_glyph_cache_insert(cache, nullptr, cells.Row(16 * cell), 0, 0, mask));
  }
  std::vector<pixman_glyph_t> run;
  Race(
      "640x480: clear, a screenful of tinted 8x16 text", "pixman",
      [&](int frame) { stage.Draw({.inputs = &inputs[frame]}); },
      [&](int frame) {
        pixman_fill(pixels.Row(0), kScreen.width, 32, 0, 0, kScreen.width, kScreen.height, kGround);
        run.clear();
        for (int i = 0; i < std::ssize(pages[frame]); ++i) {
          if (i % 81 != 80) run.push_back({i % 81 * 8, i / 81 * 16, glyphs[pages[frame][i] - ' ']});
        }
        pixman_composite_glyphs_no_mask(PIXMAN_OP_OVER, solid, screen, 0, 0, 0, 0, cache,
                                        run.size(), run.data());
      });
  RequireEqual(stage.image, theirs);
}

}  // namespace frameproof::bench
