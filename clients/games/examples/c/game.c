// A small game on SDL2's software renderer: drive a cart with the arrow keys.
// An argument gives it a fault: drifting-hud, seam, jitter or blinking-hud.
#include <SDL.h>
#include <math.h>

#define FRAMEPROOF_IMPLEMENTATION
#include "../../adapters/c/frameproof.h"

enum { WIDTH = 320, HEIGHT = 180, TILE = 16, COLUMNS = 64, GROUND = 148 };

static const char* fault = "";
static SDL_Renderer* renderer;
static SDL_Texture* brick;
static int walls[COLUMNS], tick, steering;
static double cart_x = 100;

static int has_fault(const char* name) { return !strcmp(fault, name); }
static int nearest(double x) { return (int)floor(x + 0.5); }

static void set_color(Uint32 rgb) {
  SDL_SetRenderDrawColor(renderer, rgb >> 16, rgb >> 8 & 255, rgb & 255, 255);
}

static void fill(int x, int y, int width, int height, Uint32 rgb) {
  set_color(rgb);
  SDL_RenderFillRect(renderer, &(SDL_Rect){x, y, width, height});
}

static void load(void) {
  Uint32 pixels[TILE * TILE];
  for (int at = 0; at < TILE * TILE; ++at) {
    const int x = at % TILE, y = at / TILE;
    pixels[at] = y % 8 == 0 || (x + y / 8 * 8) % TILE == 4 ? 0x5B3A29 : 0xA8603C;
  }
  brick = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC, TILE, TILE);
  SDL_UpdateTexture(brick, NULL, pixels, TILE * 4);
  for (int column = 0; column < COLUMNS; ++column) walls[column] = rand() % 4;
}

static void update(void) {
  for (SDL_Event event; frameproof_sdl_poll(&event);) {
    if (event.type == SDL_QUIT) exit(0);
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) continue;
    const int way = (event.key.keysym.sym == SDLK_RIGHT) - (event.key.keysym.sym == SDLK_LEFT);
    if (!event.key.repeat) steering += event.type == SDL_KEYDOWN ? way : -way;
  }
  cart_x += steering * 1.25;
  ++tick;
}

static void draw_world(double camera_x, double camera_y) {
  // The camera is rounded once, and everything is drawn from that.
  const int left = nearest(camera_x), top = nearest(camera_y);
  const int tile_width = has_fault("seam") ? TILE + left - (int)ceil(camera_x) : TILE;
  const int first = (int)floor((double)left / TILE);
  for (int column = first; column <= first + WIDTH / TILE; ++column) {
    for (int row = -walls[column & (COLUMNS - 1)]; row < 2; ++row) {
      const SDL_Rect to = {column * TILE - left, GROUND + row * TILE - top, tile_width, TILE};
      SDL_RenderCopy(renderer, brick, &(SDL_Rect){0, 0, tile_width, TILE}, &to);
    }
  }
  const double kite_x = 141.3;
  const int kite = has_fault("jitter") ? nearest(kite_x - camera_x) : nearest(kite_x) - left;
  fill(kite, 56 - top, 16, 16, 0xF2C14E);
  fill(nearest(cart_x) - left, GROUND - 12 - top, 20, 12, 0x2E4057);
}

static void draw_hud(double camera_x) {
  if (has_fault("blinking-hud") && tick % 16 == 11) return;
  const int x = has_fault("drifting-hud") ? 4 - nearest(camera_x / 8) : 4;
  fill(x, 4, 104, 10, 0x1B1B2F);
  fill(x + 2, 6, 100 - tick % 100, 6, 0x7BD389);
}

static void draw(void) {
  const double camera_x = frameproof_camera_x(cart_x - 100), camera_y = frameproof_camera_y(0);
  set_color(0x6DBEC7);
  frameproof_sdl_clear(renderer);
  if (frameproof_layer("world")) draw_world(camera_x, camera_y);
  if (frameproof_layer("hud")) draw_hud(camera_x);
}

int main(int argc, char** argv) {
  frameproof_start(argv, "world hud");
  if (argc > 1) fault = argv[1];
  if (frameproof_active()) SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);  // It needs no display.
  SDL_Window* window = SDL_CreateWindow("Cart", 100, 100, WIDTH, HEIGHT, 0);
  renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
  if (!renderer) frameproof_fail("", SDL_GetError());
  load();
  for (;;) {
    while (frameproof_tick()) update();
    draw();
    if (frameproof_sdl_send(renderer)) continue;
    SDL_RenderPresent(renderer);
    SDL_Delay(16);
  }
}
