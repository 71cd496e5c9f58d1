#pragma once

#include <functional>
#include <string>

#include "renderer/pixels/image.h"

namespace frameproof::bench {

// Work rotates through this many different frames, since repeating one flatters caches and
// encoders.
inline constexpr int kFrames = 32;

using Work = std::function<void(int frame)>;

// Microseconds of processor time for one call: the best of several rounds through the frames.
double Time(const Work& work);

// Times both in alternating rounds, and prints a line of JSON for bench.py. `note` is free text.
void Race(const std::string& work, const std::string& peer, const Work& ours, const Work& theirs,
          const std::string& note = "");

// Ends the program unless `holds`: a race between different results would mean nothing.
void Require(bool holds, const char* what);
void RequireEqual(const Image& ours, const Image& theirs);

void RaceSprites();
void RaceWideSprites();
void RaceText();
void RaceTiles();
void RaceGlyphs();
void RaceGlyphReference();
void RaceOneCell();
void RacePngEncoding();
void RaceTruecolorEncoding();
void RacePngDecoding();
void RaceCompare();
void RaceDigest();

}  // namespace frameproof::bench
