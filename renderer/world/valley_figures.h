#pragma once

#include <span>

#include "absl/strings/string_view.h"
#include "renderer/pixels/color.h"

// The valley's figures, drawn in text. Each letter is a colour.
namespace frameproof::valley {

using Figure = std::span<const absl::string_view>;

Color FigureColor(char letter);

// Walkers face right, and have two poses.
extern const Figure kSheep[2];
extern const Figure kFox[2];
extern const Figure kShrub;
extern const Figure kPineTree;
extern const Figure kBoulder;
extern const Figure kStones;
extern const Figure kTuft;
extern const Figure kFlowers[2];
extern const Figure kLily;
extern const Figure kRipples[3];

}  // namespace frameproof::valley
