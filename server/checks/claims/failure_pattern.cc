#include "server/checks/claims/failure_pattern.h"

#include <map>
#include <set>

#include "absl/strings/str_join.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

// A pattern is looked for in this many frames. If there are more, they are said to be the first.
constexpr size_t kMostSampled = 100'000;
constexpr Coord kLongestPeriod = 128;
constexpr size_t kMostListed = 8;

// One frame's x, y or tick, in millionths.
struct Reading {
  Coord value;
  bool fails;
};

std::string Either(const std::vector<std::string>& items) {
  if (items.size() == 1) return items[0];
  return absl::StrCat(absl::StrJoin(items.begin(), items.end() - 1, ", "), " or ", items.back());
}

// `exactly` asks that all the frames with those remainders fail, and not just most.
std::optional<std::string> FindPeriod(absl::string_view axis, std::span<const Reading> samples,
                                      Coord pixels, bool exactly) {
  const Coord period = pixels * Camera::kPixel;
  std::set<Coord> remainders;
  std::set<Coord> turns;
  int64_t failing = 0;
  for (const Reading& sample : samples) {
    if (!sample.fails) continue;
    ++failing;
    remainders.insert(FloorMod(sample.value, period));
    if (remainders.size() > kMostListed) return std::nullopt;
    if (turns.size() < 3) turns.insert(FloorDiv(sample.value, period));
  }
  const int64_t alike = std::ranges::count_if(samples, [&](const Reading& sample) {
    return remainders.contains(FloorMod(sample.value, period));
  });
  const bool repeats = turns.size() == 3 && failing >= 2 * std::ssize(remainders);
  if (!repeats || alike == std::ssize(samples) || (exactly ? failing < alike : 2 * failing < alike))
    return std::nullopt;
  std::vector<std::string> spelled;
  spelled.reserve(remainders.size());
  for (const Coord remainder : remainders) {
    spelled.push_back(pixels > 1       ? Decimal(remainder)
                      : remainder == 0 ? ".0"
                                       : Decimal(remainder).substr(1));
  }
  return absl::StrCat(exactly ? "whenever " : "only when ", axis,
                      pixels == 1 ? " ends in " : " is ", Either(spelled),
                      pixels == 1 ? "" : absl::StrCat(" past a multiple of ", pixels));
}

std::optional<std::string> FindStretch(absl::string_view axis, std::span<const Reading> samples) {
  Coord low = INT64_MAX;
  Coord high = INT64_MIN;
  for (const Reading& sample : samples) {
    if (sample.fails)
      std::tie(low, high) = std::pair(std::min(low, sample.value), std::max(high, sample.value));
  }
  const auto agrees = [&](const Reading& sample) {
    return sample.fails == (sample.value >= low && sample.value <= high);
  };
  if (!std::ranges::all_of(samples, agrees)) return std::nullopt;
  return absl::StrCat("whenever ", axis, " is ", low == high ? "" : "from " + Decimal(low) + " to ",
                      Decimal(high));
}

std::optional<std::string> FindPattern(const std::map<std::string, std::vector<Reading>>& axes) {
  for (const bool exactly : {true, false}) {
    for (const auto& [axis, samples] : axes) {
      if (auto stretch = exactly ? FindStretch(axis, samples) : std::nullopt) return stretch;
      for (Coord pixels = 1; pixels <= kLongestPeriod; ++pixels) {
        if (auto period = FindPeriod(axis, samples, pixels, exactly)) return period;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::string FailurePattern(const FrameSet& failing, const FrameSet& tried, const FrameOrder& order,
                           bool pairs_cameras) {
  // Steps down an area are taken in its first column alone, which says nothing about x.
  const auto steps_down = [&](int64_t index) {
    const std::optional<FrameId> partner = order.Partner(index, Across::kCameras);
    const std::optional<Camera> to = order.CameraOf(index);
    return partner && to && order.CameraOf(partner->camera_of).value_or(*to).x == to->x;
  };
  bool only_down = pairs_cameras;
  std::map<std::string, std::vector<Reading>> axes;
  std::vector<Reading>& ticks = axes["the tick"];
  for (int64_t index = 0; index < order.size() && ticks.size() < kMostSampled; ++index) {
    if (!tried.Contains(index)) continue;
    const bool fails = failing.Contains(index);
    only_down &= !fails || steps_down(index);
    ticks.push_back({order.TickOf(index) * Camera::kPixel, fails});
    if (const std::optional<Camera> camera = order.CameraOf(index)) {
      axes["x"].push_back({camera->x, fails});
      axes["y"].push_back({camera->y, fails});
    }
  }
  if (only_down) axes.erase("x");
  const bool one_tick =
      std::ranges::count(ticks, ticks[0].value, &Reading::value) == std::ssize(ticks);
  std::string count = absl::StrCat(Grouped(failing.size()), " of ",
                                   Counted(tried.size(), one_tick ? "camera" : "frame"),
                                   failing.size() == 1 ? " fails" : " fail");
  if (std::ranges::all_of(ticks, &Reading::fails)) return count;
  const std::optional<std::string> pattern = FindPattern(axes);
  if (!pattern) return count;
  return absl::StrCat(
      count,
      tried.size() > std::ssize(ticks) ? "; in the first " + Grouped(std::ssize(ticks)) + "," : ",",
      " ", *pattern);
}

}  // namespace frameproof
