#pragma once

#include <optional>

#include "server/checks/compare/explanation.h"

// Finds what moved between two images of one size. Each function clears, in `unexplained`, the
// changed pixels that it accounts for, and no others.
namespace frameproof {

// In pixels, both across and down.
inline constexpr Coord kLongestMove = 16;

std::optional<Change> TakePictureMove(const Image& before, const Image& after, Bitmap& unexplained);

// A move that accounts for nearly all that is unexplained in `area`. `changed` also has the
// pixels of other shapes that moved, which may be this one's details.
std::optional<Change> TakeShapeMove(const Image& before, const Image& after, const Bitmap& changed,
                                    const Rect& area, Bitmap& unexplained);

}  // namespace frameproof
