#include "server/checks/compare/clusters.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "absl/container/flat_hash_map.h"

namespace frameproof {
namespace {

// Disjoint sets of numbers. Each set is known by its least.
class Sets {
 public:
  explicit Sets(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  size_t Find(size_t number) {
    while (parents_[number] != number) number = parents_[number] = parents_[parents_[number]];
    return number;
  }
  void Join(size_t a, size_t b) {
    a = Find(a);
    b = Find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<size_t> parents_;
};

}  // namespace

void AddSpans(const Bitmap& pixels, const Rect& row, Coord reach, std::vector<Rect>& spans) {
  const Coord y = row.y;
  ForEachStrip(row, [&](Coord strip, uint64_t columns) {
    for (uint64_t bits = pixels.Strip(strip)[y] & columns; bits != 0;) {
      const int first = std::countr_zero(bits);
      const Rect run{64 * strip + first, y, std::countr_one(bits >> first), 1};
      // The carry runs through the lowest run, and clears it.
      bits &= bits + (uint64_t{1} << first);
      if (!spans.empty() && spans.back().y == y && run.x - spans.back().right() < reach) {
        spans.back().width = run.right() - spans.back().x;
      } else {
        spans.push_back(run);
      }
    }
  });
}

std::vector<Cluster> FindClusters(const Bitmap& pixels) {
  const Rect bounds = pixels.SetBounds();
  std::vector<Rect> spans;
  std::vector<size_t> row_starts = {0};
  for (Coord y = bounds.y; y < bounds.bottom(); ++y) {
    AddSpans(pixels, {bounds.x, y, bounds.width, 1}, kClusterReach, spans);
    row_starts.push_back(spans.size());
  }
  Sets sets(spans.size());
  for (Coord row = 1; row < bounds.height; ++row) {
    for (Coord above = std::max<Coord>(row - kClusterReach, 0); above < row; ++above) {
      size_t a = row_starts[above];
      size_t b = row_starts[row];
      while (a < row_starts[above + 1] && b < row_starts[row + 1]) {
        if (Overlap(spans[a].Grown(kClusterReach), spans[b])) sets.Join(a, b);
        ++(spans[a].right() < spans[b].right() ? a : b);
      }
    }
  }
  std::vector<Cluster> clusters;
  std::vector<size_t> cluster_of_set(spans.size());
  for (size_t i = 0; i < spans.size(); ++i) {
    const size_t set = sets.Find(i);
    if (set == i) {
      cluster_of_set[set] = clusters.size();
      clusters.emplace_back();
    }
    Cluster& cluster = clusters[cluster_of_set[set]];
    cluster.bounds = Union(cluster.bounds, spans[i]);
    cluster.pixels += pixels.Count(spans[i]);
    cluster.spans.push_back(spans[i]);
  }
  std::ranges::sort(clusters, {}, [](const Cluster& cluster) {
    return std::tuple(-cluster.pixels, cluster.spans[0].y, cluster.spans[0].x);
  });
  return clusters;
}

std::optional<Color> GroundAround(const Image& image, const Rect& area) {
  absl::flat_hash_map<Color, int64_t> counts;
  int64_t total = 0;
  const auto add = [&](Point at) {
    if (!image.bounds().Contains(at)) return;
    ++counts[image.At(at)];
    ++total;
  };
  for (Coord x = area.x - 1; x <= area.right(); ++x) {
    add({x, area.y - 1});
    add({x, area.bottom()});
  }
  for (Coord y = area.y; y < area.bottom(); ++y) {
    add({area.x - 1, y});
    add({area.right(), y});
  }
  for (const auto& [color, count] : counts) {
    if (4 * count > 3 * total) return color;
  }
  return std::nullopt;
}

bool SpansFrame(const Rect& area, Size frame) {
  return 4 * area.width >= 3 * frame.width || 2 * area.size().area() >= frame.area();
}

}  // namespace frameproof
