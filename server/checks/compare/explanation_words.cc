// Puts an Explanation in words.

#include <algorithm>
#include <span>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "renderer/base/words.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/compare/explanation.h"

namespace frameproof {
namespace {

constexpr size_t kPartsListed = 4;
constexpr size_t kRecoloringsListed = 3;

std::string Named(Color color) { return color == kClear ? "clear" : HexColor(color); }

std::string Signed(Coord value) { return value == 0 ? "0" : absl::StrFormat("%+d", value); }

std::string Became(const Recoloring& r) { return Named(r.from) + " became " + Named(r.to); }

std::string TellColors(std::span<const Recoloring> colors) {
  const auto tell = [](std::string* out, const Recoloring& r) {
    absl::StrAppend(out, Became(r), " on ", Counted(r.pixels, "pixel"));
  };
  if (colors.size() <= kRecoloringsListed) return absl::StrJoin(colors, ", ", tell);
  return absl::StrCat(absl::StrJoin(colors.first(1), "", tell), ", and ",
                      Counted(std::ssize(colors) - 1, "other change"), " of colour");
}

// `shape` is what to call one that appeared or is gone.
std::string WhatHappened(const Change& part, absl::string_view shape) {
  if (part.kind == Change::kPictureMoved || part.kind == Change::kShapeMoved) {
    return absl::StrCat(part.kind == Change::kPictureMoved ? "the picture" : "a shape",
                        " moved by (", Signed(part.move.x), ", ", Signed(part.move.y), ")");
  }
  if (part.colors.empty())
    return absl::StrCat("colours changed by up to ", part.largest_channel_change, " in a channel");
  if (part.colors.size() == 1) return Became(part.colors[0]);
  if (part.kind == Change::kGone)
    return absl::StrCat(shape, " is gone, leaving ", Named(part.colors[0].to));
  if (part.kind == Change::kAppeared)
    return absl::StrCat(shape, " appeared on ", Named(part.colors[0].from));
  return TellColors(part.colors);
}

std::string TellAlone(const Change& part) {
  if (part.colors.size() == 1) return TellColors(part.colors);
  const bool needs_place = part.kind == Change::kRecolored;
  return absl::StrCat(Counted(part.pixels, "pixel"),
                      needs_place ? " in " + Spelled(part.bounds) : "", ": ",
                      WhatHappened(part, "a shape of " + Spelled(part.bounds)));
}

std::string TellAmongOthers(const Change& part) {
  return absl::StrCat(
      Grouped(part.pixels),
      part.pixels == 1 ? " at " + Spelled(part.bounds.origin()) : " in " + Spelled(part.bounds),
      ", where ", WhatHappened(part, "a shape"));
}

}  // namespace

std::string InWords(const Explanation& explanation) {
  if (explanation.parts.size() == 1) return TellAlone(explanation.parts[0]);
  std::vector<std::string> clauses;
  int64_t told = 0;
  int64_t untold = explanation.pixels_left_out;
  int64_t other_places = explanation.clusters_left_out;
  for (const Change& part : explanation.parts) {
    if (clauses.size() < kPartsListed) {
      clauses.push_back(TellAmongOthers(part));
      told += part.pixels;
    } else {
      untold += part.pixels;
      ++other_places;
    }
  }
  if (untold > 0) {
    clauses.push_back(
        absl::StrCat("and ", Grouped(untold), " in ", Counted(other_places, "other place")));
  }
  return absl::StrCat(Counted(told + untold, "pixel"), ": ", absl::StrJoin(clauses, "; "));
}

}  // namespace frameproof
