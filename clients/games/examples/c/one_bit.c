// A game that draws a Playdate's frame by itself: 240 rows of 52 bytes. It has no display, so it
// runs only under Frameproof. An argument gives it a fault, as in game.c.
#include <math.h>

#define FRAMEPROOF_IMPLEMENTATION
#include "../../adapters/c/frameproof.h"

enum { WIDTH = 400, HEIGHT = 240, ROW_BYTES = 52, TILE = 16, BLACK = 0, WHITE = 1 };

static const char* fault = "";
static uint8_t frame[HEIGHT][ROW_BYTES];
static int tick;
static double walked;

static int has_fault(const char* name) { return !strcmp(fault, name); }
static int nearest(double x) { return (int)floor(x + 0.5); }

static void restart(void) {
  tick = 0;
  walked = 0;
}

static void fill(int left, int top, int width, int height, int color) {
  for (int y = top; y < top + height; ++y) {
    for (int x = left; x < left + width; ++x) {
      if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) continue;
      const int bit = 0x80 >> x % 8;
      frame[y][x / 8] = color == WHITE ? frame[y][x / 8] | bit : frame[y][x / 8] & ~bit;
    }
  }
}

static void draw_towers(double camera_x, double camera_y) {
  const int left = nearest(camera_x), top = nearest(camera_y);
  const int first = (int)floor((double)left / TILE);
  for (int column = first; column <= first + WIDTH / TILE; ++column) {
    const int x = column * TILE - left, roof = 200 - (column * 37 & 63) - top;
    const int right = (column + 1) * TILE - (has_fault("seam") ? (int)ceil(camera_x) : left);
    fill(x, roof, right - x, HEIGHT - roof, BLACK);
    fill(x + 5, roof + 4, 4, 6, WHITE);
  }
  const double flag_x = 200.3;
  fill(has_fault("jitter") ? nearest(flag_x - camera_x) : nearest(flag_x) - left, 80 - top, 12, 8,
       BLACK);
}

static void draw_gauge(double camera_x) {
  if (has_fault("blinking-hud") && tick % 16 == 11) return;
  const int x = has_fault("drifting-hud") ? 4 - nearest(camera_x / 8) : 4;
  fill(x, 4, 104, 10, BLACK);
  fill(x + 2, 6, 1 + tick % 100, 6, WHITE);
}

int main(int argc, char** argv) {
  if (argc > 1) fault = argv[1];
  frameproof_start_with_restart(restart, "world hud");
  do {
    while (frameproof_tick()) {
      ++tick;
      if (frameproof_button("right", 0)) walked += 1.25;
    }
    const double camera_x = frameproof_camera_x(walked), camera_y = frameproof_camera_y(0);
    memset(frame, frameproof_ground() == 0 ? 0 : 255, sizeof frame);
    if (frameproof_layer("world")) draw_towers(camera_x, camera_y);
    if (frameproof_layer("hud")) draw_gauge(camera_x);
  } while (frameproof_send(frame, WIDTH, HEIGHT, ROW_BYTES, "playdate"));
  return 0;
}
