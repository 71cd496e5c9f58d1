#include "server/reports/color_maps.h"

#include <algorithm>
#include <vector>

namespace frameproof {
namespace {

// A change of colour in so many frames, at places far apart, is taken for a map.
constexpr int64_t kCommon = 10;
// Only so many of the commonest maps can take in others, which keeps the work linear.
constexpr size_t kMostWholes = 64;

}  // namespace

bool IsWide(const Rect& area, const pb::Difference& difference) {
  return 8 * area.size().area() >
         Coord{difference.after_size().width()} * difference.after_size().height();
}

ColorMaps::ColorMaps(std::span<const pb::Difference* const> differences) {
  struct Seen {
    int64_t frames = 0;
    Rect reach;
  };
  std::map<ColorMap::value_type, Seen> pairs;
  for (const pb::Difference* difference : differences) {
    for (const pb::Cause& cause : difference->causes()) {
      if (cause.before().empty()) continue;
      const auto entry = pairs.try_emplace({cause.before(), cause.after()}).first;
      Seen& seen = entry->second;
      const Rect bounds = RectIn(cause.bounds());
      seen = {seen.frames + 1, Union(seen.reach, bounds)};
      const bool spreads = 3 * seen.reach.width > difference->after_size().width() ||
                           3 * seen.reach.height > difference->after_size().height();
      // A picture that changed all over has a rest too, and no map explains it.
      const bool has_wide_rest =
          difference->causes().rbegin()->before().empty() &&
          IsWide(RectIn(difference->causes().rbegin()->bounds()), *difference);
      if (!has_wide_rest && (IsWide(bounds, *difference) || (seen.frames >= kCommon && spreads)))
        mapped_.insert(entry->first);
    }
  }

  std::map<ColorMap, int64_t> frames;
  for (const pb::Difference* difference : differences) ++frames[ShownBy(*difference)];
  std::vector<const std::pair<const ColorMap, int64_t>*> commonest;
  commonest.reserve(frames.size());
  for (const auto& entry : frames) commonest.push_back(&entry);
  std::ranges::stable_sort(commonest, {}, [](const auto* entry) {
    return std::pair(-entry->second, -std::ssize(entry->first));
  });
  // A map is taken for a part of another only if that is commoner, so a rare extra change stays
  // apart.
  for (size_t i = 0; i < commonest.size(); ++i) {
    const ColorMap& part = commonest[i]->first;
    const auto end = commonest.begin() + (part.empty() ? 0 : std::min(i, kMostWholes));
    const auto whole = std::find_if(commonest.begin(), end, [&](const auto* entry) {
      return std::ranges::includes(entry->first, part);
    });
    wholes_[part] = whole == end ? part : wholes_[(*whole)->first];
  }
}

ColorMap ColorMaps::ShownBy(const pb::Difference& difference) const {
  ColorMap shown;
  for (const pb::Cause& cause : difference.causes()) {
    if (Covers(cause)) shown.emplace(cause.before(), cause.after());
  }
  return shown;
}

}  // namespace frameproof
