#include "server/checks/compare/explanation.h"

#include <algorithm>
#include <optional>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "server/checks/compare/color_runs.h"
#include "server/checks/compare/difference.h"
#include "server/checks/compare/moves.h"

namespace frameproof {
namespace {

constexpr size_t kMostRecolorings = 4096;
constexpr size_t kMostClustersSearchedForMoves = 16;
constexpr size_t kMostClustersDescribed = 64;

struct Extent {
  Rect bounds;
  int64_t pixels = 0;
};

using Tally = absl::flat_hash_map<ColorPair, Extent>;

// Empty if there are too many recolourings to be worth telling.
Tally TallyColors(const Image& before, const Image& after, const Bitmap& pixels,
                  std::span<const Rect> areas) {
  Tally tally;
  const auto add = [&](const Rect& run, ColorPair colors) {
    Extent& extent = tally[colors];
    extent = {Union(extent.bounds, run), extent.pixels + run.width};
    return tally.size() <= kMostRecolorings;
  };
  if (!ForEachRun(before, after, pixels, areas, add)) return {};
  return tally;
}

Change ChangeOf(Change::Kind kind, const Tally& tally) {
  Change change{kind};
  for (const auto& [colors, extent] : tally) {
    change.bounds = Union(change.bounds, extent.bounds);
    change.pixels += extent.pixels;
    change.colors.push_back({From(colors), To(colors), extent.pixels});
  }
  std::ranges::sort(change.colors, {},
                    [](const Recoloring& r) { return std::tuple(-r.pixels, r.from, r.to); });
  return change;
}

// Keeps the recolourings that took nine tenths of all the frame's pixels of their colour.
void KeepFrameWide(const Image& before, Tally& tally) {
  absl::flat_hash_map<Color, int64_t> totals;
  for (const auto& entry : tally) totals[From(entry.first)] = 0;
  Buffer<Color> scratch;
  const Coord width = before.size().width;
  for (Coord y = 0; y < before.size().height; ++y) {
    const Color* row = before.Row({0, y}, width, scratch);
    for (Coord x = 0, end = 0; x < width; x = end) {
      while (end < width && row[end] == row[x]) ++end;
      if (const auto total = totals.find(row[x]); total != totals.end()) total->second += end - x;
    }
  }
  absl::erase_if(tally, [&](const auto& entry) {
    return 10 * entry.second.pixels < 9 * totals[From(entry.first)];
  });
}

// `tally` is of all that is unexplained.
std::optional<Change> TakeColorMap(const Image& before, const Image& after, Tally tally,
                                   const std::vector<Cluster>& clusters, Bitmap& unexplained) {
  // A colour that changed in only one place may just be a shape's own.
  const auto is_spread = [&](const auto& entry) {
    const Rect& area = entry.second.bounds;
    const auto holds = [&](const Cluster& cluster) { return cluster.bounds.Contains(area); };
    return SpansFrame(area, before.size()) ||
           std::ranges::none_of(
               std::span(clusters).first(std::min(clusters.size(), kMostClustersDescribed)), holds);
  };
  if (std::ranges::none_of(tally, is_spread)) return std::nullopt;
  KeepFrameWide(before, tally);
  Change change = ChangeOf(Change::kColorsMapped, tally);
  if (std::ranges::none_of(tally, is_spread) || 4 * change.pixels < 3 * unexplained.Count())
    return std::nullopt;
  Bitmap rest(before.size());
  if (change.pixels < unexplained.Count()) {
    ForEachRun(before, after, unexplained, std::array{unexplained.SetBounds()},
               [&](const Rect& run, ColorPair colors) {
                 if (!tally.contains(colors)) rest.Paint(run, kSetBits);
                 return true;
               });
  }
  unexplained.CopyFrom(rest);
  return change;
}

// Whether two clusters could be where a shape was and is, or a plain shape's opposite edges.
bool MayBeOneMove(const Cluster& larger, const Cluster& smaller) {
  if (larger.pixels > 2 * smaller.pixels) return false;
  if (Overlap(larger.bounds.Grown(kLongestMove), smaller.bounds)) return true;
  const Size both = Union(larger.bounds, smaller.bounds).size();
  return smaller.pixels > 1 && (both.width < larger.bounds.width + smaller.bounds.width ||
                                both.height < larger.bounds.height + smaller.bounds.height);
}

// The details of a large plain shape are clusters apart from its edges.
void AddMove(Change move, std::vector<Change>& parts) {
  std::erase_if(parts, [&](const Change& part) {
    if (part.kind != move.kind || part.move != move.move || !Overlap(part.bounds, move.bounds))
      return false;
    move.bounds = Union(move.bounds, part.bounds);
    move.pixels += part.pixels;
    return true;
  });
  parts.push_back(std::move(move));
}

void TakeShapeMoves(const Image& before, const Image& after, std::span<const Cluster> clusters,
                    Bitmap& unexplained, std::vector<Change>& parts) {
  clusters = clusters.first(std::min(clusters.size(), kMostClustersSearchedForMoves));
  Bitmap changed;
  changed.CopyFrom(unexplained);
  std::vector<bool> taken(clusters.size());
  const auto try_pair = [&](size_t a, size_t b) {
    if (taken[a] || taken[b]) return;
    const Rect area = Union(clusters[a].bounds, clusters[b].bounds);
    std::optional<Change> move = TakeShapeMove(before, after, changed, area, unexplained);
    if (!move) return;
    AddMove(*std::move(move), parts);
    taken[a] = taken[b] = true;
  };
  // Smaller areas go first, so that two shapes in a row aren't taken for one.
  std::vector<std::tuple<Coord, size_t, size_t>> pairs;
  for (size_t a = 0; a < clusters.size(); ++a) {
    for (size_t b = a; b < clusters.size(); ++b) {
      if (MayBeOneMove(clusters[a], clusters[b]))
        pairs.emplace_back(Union(clusters[a].bounds, clusters[b].bounds).size().area(), a, b);
    }
  }
  std::ranges::sort(pairs);
  for (const auto& [area, a, b] : pairs) try_pair(a, b);
}

Change ChangeIn(const Image& before, const Image& after, const Bitmap& pixels,
                const Cluster& cluster) {
  Change change = ChangeOf(Change::kRecolored, TallyColors(before, after, pixels, cluster.spans));
  if (change.colors.empty()) {
    Bitmap own(pixels.size());
    for (const Rect& span : cluster.spans) own.Paint(pixels, {}, span, kSetBits);
    return {.kind = Change::kRecolored,
            .bounds = cluster.bounds,
            .pixels = cluster.pixels,
            .largest_channel_change = LargestChannelChange(before, after, own)};
  }
  const std::optional<Color> ground = GroundAround(before, cluster.bounds);
  const auto all_ground = [&](Color Recoloring::* side) {
    return std::ranges::all_of(change.colors, [&](Color color) { return color == ground; }, side);
  };
  if (all_ground(&Recoloring::to)) change.kind = Change::kGone;
  if (all_ground(&Recoloring::from)) change.kind = Change::kAppeared;
  return change;
}

}  // namespace

Explanation Explain(const Image& before, const Image& after, const Bitmap& changed) {
  Explanation explanation;
  std::vector<Change>& parts = explanation.parts;
  Bitmap unexplained;
  unexplained.CopyFrom(changed);
  std::vector<Cluster> clusters = FindClusters(unexplained);

  Tally tally = TallyColors(before, after, changed, std::array{changed.SetBounds()});
  explanation.colors = ChangeOf(Change::kRecolored, tally).colors;

  std::optional<Change> frame_wide =
      TakeColorMap(before, after, std::move(tally), clusters, unexplained);
  if (!frame_wide) frame_wide = TakePictureMove(before, after, unexplained);
  if (frame_wide) {
    parts.push_back(*std::move(frame_wide));
    clusters = FindClusters(unexplained);
  }
  TakeShapeMoves(before, after, clusters, unexplained, parts);
  if (!parts.empty()) clusters = FindClusters(unexplained);

  for (size_t i = 0; i < clusters.size(); ++i) {
    if (i < kMostClustersDescribed) {
      parts.push_back(ChangeIn(before, after, unexplained, clusters[i]));
    } else {
      ++explanation.clusters_left_out;
      explanation.pixels_left_out += clusters[i].pixels;
    }
  }
  std::ranges::sort(parts, {}, [](const Change& part) {
    return std::tuple(-part.pixels, part.bounds.y, part.bounds.x, part.kind);
  });
  return explanation;
}

}  // namespace frameproof
