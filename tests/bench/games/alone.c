// Draws the C example at eighths of a pixel and reads each picture back, without Frameproof.
#define main example_main
#include "../../../clients/games/examples/c/game.c"
#undef main

int main(int argc, char** argv) {
  static Uint32 pixels[HEIGHT][WIDTH];
  if (argc != 2) return 2;
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_Window* window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, 0);
  renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
  srand(0);
  load();
  for (int left = atoi(argv[1]); left > 0; --left, cart_x += 0.125) {
    draw();
    if (SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB888, pixels, WIDTH * 4)) return 1;
  }
  puts("drawn");
  return 0;
}
