#pragma once

#include <functional>
#include <memory>
#include <string>

#include "renderer/scene/renderer.h"

namespace frameproof::bench {

// Work rotates through this many different frames, since repeating one flatters caches and
// encoders.
inline constexpr int kFrames = 32;

using Work = std::function<void(int frame)>;

// Microseconds for one call: the best of several rounds through the frames.
double Time(const Work& work);

// Times both in alternating rounds, and prints a line of JSON for bench.py. `note` is free text.
void Race(const std::string& work, const std::string& peer, const Work& ours, const Work& theirs,
          const std::string& note = "");

// Ends the program unless `holds`: a race between different results would mean nothing.
void Require(bool holds, const char* what);

// A compiled scene, ready to draw.
struct Stage {
  explicit Stage(const pb::Scene& message, const std::string& sheet_png = "");
  const Image& Draw(View view);

  std::unique_ptr<const Scene> scene;
  Inputs inputs;
  Renderer renderer;
  Image image;
};

void RaceSprites();
void RaceText();
void RaceGlyphs();
void RaceGlyphReference();
void RaceOneCell();
void RacePngEncoding();

}  // namespace frameproof::bench
