#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "renderer/pixels/geometry.h"

// Figures, as people read them.
namespace frameproof {

// "1,976".
std::string Grouped(int64_t number);
// "1 pixel", "1,976 pixels".
std::string Counted(int64_t count, absl::string_view noun);
// "(4, 4)", "400x240" and "61x29 at (4, 4)".
std::string Spelled(Point point);
std::string Spelled(Size size);
std::string Spelled(const Rect& rect);
std::string Quoted(absl::string_view name);

// Spells control characters, and bytes that aren't UTF-8, as \xNN, so that they can't act on a
// terminal or break a report.
std::string Printable(absl::string_view text);

}  // namespace frameproof
