#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "renderer/pixels/geometry.h"

// Geometry as people read it: "(4, 4)", "400x240" and "61x29 at (4, 4)".
namespace frameproof {

inline std::string Spelled(Point point) { return absl::StrCat("(", point.x, ", ", point.y, ")"); }

inline std::string Spelled(Size size) { return absl::StrCat(size.width, "x", size.height); }

inline std::string Spelled(const Rect& rect) {
  return absl::StrCat(Spelled(rect.size()), " at ", Spelled(rect.origin()));
}

}  // namespace frameproof
