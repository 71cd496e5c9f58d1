#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "renderer/scene/renderer.h"

// The scenes that races draw. Each keeps its parts, so that a peer can draw the same.
namespace frameproof::bench {

inline constexpr Color kGround = 0xFF181A29;

// A compiled scene, ready to draw.
struct Stage {
  using Files = std::map<std::string, std::string>;

  explicit Stage(const pb::Scene& message, const Files& files = {});
  const Image& Draw(View view);

  std::unique_ptr<const Scene> scene;
  Inputs inputs;
  Renderer renderer;
  Image image;
};

// Keyed sprites over a clear. They move a pixel left each frame.
struct Balls {
  static constexpr Size kScreen{320, 240};
  static constexpr Size kBall{64, 64};
  static constexpr Color kKeyColor = 0xFFFF00FF;

  explicit Balls(int colors);
  const Image& Draw(int frame) { return stage->Draw({.camera = {frame, 0}}); }

  Image ball;
  std::vector<Point> places;
  std::unique_ptr<Stage> stage;
};

// A screenful of text. Every frame has other words, so all of it is laid out again each time.
struct Pages {
  static constexpr Size kScreen{640, 480};
  static constexpr Size kCell{8, 16};
  static constexpr Color kInk = 0xFFF0BE35;

  Pages();
  const Image& Draw(int frame) { return stage->Draw({.inputs = &inputs[frame]}); }

  // One column of cells, from the space on.
  Image atlas;
  std::vector<std::string> texts;
  std::unique_ptr<Stage> stage;
  std::vector<Inputs> inputs;
};

// A diagonal pan over a Tiled map of true colours, with translucent sprites above it.
struct Town {
  static constexpr Coord kTile = 16;
  static constexpr Coord kSprite = 32;
  // Each sheet has this many pictures across, and as many down.
  static constexpr Coord kTilesAcross = 8;
  static constexpr Coord kSpritesAcross = 4;

  struct Piece {
    Point in_sheet;
    Point at;
  };

  explicit Town(Size screen);
  static Point Camera(int frame) { return {Coord{3} * frame, frame}; }
  const Image& Draw(int frame) { return stage->Draw({.camera = Camera(frame)}); }

  Image tile_sheet;
  Image sprite_sheet;
  std::vector<Piece> tiles;
  // 500 at 1080p, and as dense at other sizes.
  std::vector<Piece> sprites;
  std::unique_ptr<Stage> stage;
};

// A pan across a valley that fills the frame. They have 16 colours.
std::vector<Image> ValleyFrames(Size size);
std::vector<Image> TownFrames(Size size);

}  // namespace frameproof::bench
