#include <SDL.h>
#include <pixman.h>

#include <vector>

#include "tests/bench/harness.h"
#include "tests/bench/scenes.h"

namespace frameproof::bench {
namespace {

uint32_t* PixelsOf(const Image& image) { return const_cast<uint32_t*>(image.colors().Row(0)); }

pixman_image_t* ForPixman(const Image& image, pixman_format_code_t format) {
  const Size size = image.size();
  return pixman_image_create_bits(format, size.width, size.height, PixelsOf(image), 4 * size.width);
}

SDL_Surface* ForSdl(const Image& image) {
  const Size size = image.size();
  return SDL_CreateRGBSurfaceWithFormatFrom(PixelsOf(image), size.width, size.height, 32,
                                            4 * size.width, SDL_PIXELFORMAT_ARGB8888);
}

// With every size a constant, and the widest vectors that the processor has.
#if defined(__x86_64__) && !defined(__clang__)
__attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), optimize("O3")))
#endif
void DrawBallsInALoop(const Balls& balls, int frame, Color* __restrict screen) {
  for (Coord i = 0; i < Balls::kScreen.width * Balls::kScreen.height; ++i) screen[i] = kGround;
  const Color* const ball = PixelsOf(balls.ball);
  for (const Point at : balls.places) {
    for (Coord y = 0; y < Balls::kBall.height; ++y) {
      const Color* from = ball + y * Balls::kBall.width;
      Color* to = screen + (at.y + y) * Balls::kScreen.width + at.x - frame;
      for (Coord x = 0; x < Balls::kBall.width; ++x) {
        const Color top = from[x];
        const Color bottom = to[x];
        const Color keep = top == Balls::kKeyColor ? ~Color{0} : 0;
        to[x] = (bottom & keep) | (top & ~keep);
      }
    }
  }
}

}  // namespace

void RaceSprites() {
  Balls balls(12);
  Image theirs;
  theirs.MakeColor(Balls::kScreen);
  SDL_Surface* screen = ForSdl(theirs);
  SDL_Surface* ball = ForSdl(balls.ball);
  SDL_SetSurfaceBlendMode(ball, SDL_BLENDMODE_NONE);
  SDL_SetColorKey(ball, SDL_TRUE, Balls::kKeyColor);
  SDL_SetSurfaceRLE(ball, 1);
  Race(
      "320x240: clear, 100 keyed 64x64 sprites", "SDL2 with RLE",
      [&](int frame) { balls.Draw(frame); },
      [&](int frame) {
        SDL_FillRect(screen, nullptr, kGround);
        for (const Point place : balls.places) {
          SDL_Rect at{static_cast<int>(place.x - frame), static_cast<int>(place.y), 0, 0};
          SDL_BlitSurface(ball, nullptr, screen, &at);
        }
      });
  RequireEqual(balls.stage->image, theirs);
}

void RaceWideSprites() {
  Balls balls(1000);
  Image theirs;
  Color* screen = theirs.MakeColor(Balls::kScreen).Row(0);
  Race(
      "100 keyed 64x64 sprites at 32 bits", "a vectorised loop",
      [&](int frame) { balls.Draw(frame); },
      [&](int frame) { DrawBallsInALoop(balls, frame, screen); });
  Require(balls.stage->image.format() == Image::Format::kColor, "we draw on 32 bits");
  RequireEqual(balls.stage->image, theirs);
}

// pixman's fastest way: its glyph cache, with a solid source.
void RaceText() {
  constexpr Size kScreen = Pages::kScreen;
  constexpr Color kInk = Pages::kInk;
  Pages pages;
  Image theirs;
  theirs.MakeColor(kScreen);
  pixman_image_t* screen = ForPixman(theirs, PIXMAN_a8r8g8b8);
  const pixman_color_t ink{Red(kInk) * 257, Green(kInk) * 257, Blue(kInk) * 257, 0xFFFF};
  pixman_image_t* solid = pixman_image_create_solid_fill(&ink);
  pixman_glyph_cache_t* cache = pixman_glyph_cache_create();
  pixman_glyph_cache_freeze(cache);
  std::vector<const void*> glyphs;
  for (Coord cell = 0; cell < 96; ++cell) {
    Color* pixels = PixelsOf(pages.atlas) + cell * Pages::kCell.area();
    pixman_image_t* mask = pixman_image_create_bits(PIXMAN_a8, 8, 16, nullptr, 0);
    for (Coord i = 0; i < Pages::kCell.area(); ++i)
      reinterpret_cast<uint8_t*>(pixman_image_get_data(mask))[i] = Alpha(pixels[i]);
    glyphs.push_back(pixman_glyph_cache_insert(cache, nullptr, pixels, 0, 0, mask));
  }
  std::vector<pixman_glyph_t> run;
  Race(
      "640x480: clear, a screenful of tinted 8x16 text", "pixman",
      [&](int frame) { pages.Draw(frame); },
      [&](int frame) {
        pixman_fill(PixelsOf(theirs), kScreen.width, 32, 0, 0, kScreen.width, kScreen.height,
                    kGround);
        run.clear();
        const std::string& text = pages.texts[frame];
        for (int i = 0; i < std::ssize(text); ++i) {
          if (i % 81 != 80) run.push_back({i % 81 * 8, i / 81 * 16, glyphs[text[i] - ' ']});
        }
        pixman_composite_glyphs_no_mask(PIXMAN_OP_OVER, solid, screen, 0, 0, 0, 0, cache,
                                        run.size(), run.data());
      });
  RequireEqual(pages.stage->image, theirs);
}

// pixman_blt is its fastest copy: it skips the search for a compositing routine.
void RaceTiles() {
  constexpr Size kScreen{1920, 1080};
  Town town(kScreen);
  Image premultiplied;
  Surface<Color>& art = premultiplied.MakeColor(town.sprite_sheet.size());
  for (Coord i = 0; i < art.size().area(); ++i) {
    const Color color = PixelsOf(town.sprite_sheet)[i];
    art.Row(0)[i] = Tinted(color, Rgba(Alpha(color), Alpha(color), Alpha(color)));
  }
  Image theirs;
  theirs.MakeColor(kScreen);
  pixman_image_t* screen = ForPixman(theirs, PIXMAN_a8r8g8b8);
  pixman_image_t* sprites = ForPixman(premultiplied, PIXMAN_a8r8g8b8);
  const Work with_pixman = [&](int frame) {
    const Point camera = Town::Camera(frame);
    for (const Town::Piece& tile : town.tiles) {
      const Point at = tile.at - camera;
      const Rect area = Intersection(Rect::Of(at, {Town::kTile, Town::kTile}), Rect::Of(kScreen));
      if (area.empty()) continue;
      const Point from = tile.in_sheet + area.origin() - at;
      pixman_blt(PixelsOf(town.tile_sheet), PixelsOf(theirs), town.tile_sheet.size().width,
                 kScreen.width, 32, 32, from.x, from.y, area.x, area.y, area.width, area.height);
    }
    for (const auto& [from, at] : town.sprites) {
      pixman_image_composite32(PIXMAN_OP_OVER, sprites, nullptr, screen, from.x, from.y, 0, 0,
                               at.x - camera.x, at.y - camera.y, Town::kSprite, Town::kSprite);
    }
  };
  Race(
      "1080p: 16x16 tiles, 500 alpha sprites of 32x32", "pixman",
      [&](int frame) { town.Draw(frame); }, with_pixman);
  for (int frame = 0; frame < kFrames; ++frame) {
    with_pixman(frame);
    RequireEqual(town.Draw(frame), theirs);
  }
}

}  // namespace frameproof::bench
