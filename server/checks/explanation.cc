#include "server/checks/explanation.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/checks/difference.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

constexpr Coord kLongestMove = 16;
constexpr size_t kMostRecolorings = 4096;
constexpr size_t kRecoloringsListed = 3;

struct Recoloring {
  Color from;
  Color to;
  int64_t count;
};

// Commonest first. Empty if there are too many kinds to be worth telling.
std::vector<Recoloring> FindRecolorings(const Image& before, const Image& after,
                                        const Bitmap& changed) {
  absl::flat_hash_map<uint64_t, int64_t> counts;
  changed.ForEach([&](Point at) {
    if (counts.size() <= kMostRecolorings) ++counts[uint64_t{before.At(at)} << 32 | after.At(at)];
  });
  std::vector<Recoloring> found;
  if (counts.size() > kMostRecolorings) return found;
  found.reserve(counts.size());
  for (const auto& [pair, count] : counts) {
    found.push_back({static_cast<Color>(pair >> 32), static_cast<Color>(pair), count});
  }
  std::ranges::sort(found, {},
                    [](const Recoloring& r) { return std::tuple(-r.count, r.from, r.to); });
  return found;
}

// When a shape moves, each changed pixel either received a pixel of it or sent one on.
class MoveTest {
 public:
  MoveTest(const Image& before, const Image& after, Point move)
      : before_(before), after_(after), move_(move) {}

  bool Add(Point at) {
    const Rect screen = before_.bounds();
    const bool received = screen.Contains(at - move_) && after_.At(at) == before_.At(at - move_);
    const bool sent = screen.Contains(at + move_) && before_.At(at) == after_.At(at + move_);
    ++count_;
    received_ += received;
    sent_ += sent;
    fits_ &= received || sent || !screen.Contains(at - move_) || !screen.Contains(at + move_);
    return fits_;
  }

  // Zero unless it explains them all. A shape that vanished from a plain ground sends nothing.
  int64_t score() const {
    return fits_ && 3 * std::min(received_, sent_) >= count_ ? received_ + sent_ : 0;
  }

 private:
  const Image& before_;
  const Image& after_;
  Point move_;
  int64_t count_ = 0;
  int64_t received_ = 0;
  int64_t sent_ = 0;
  bool fits_ = true;
};

// A shape that leaves one pixel enters another, a whole number of moves away or off the screen.
bool HasPartner(const Bitmap& changed, const Rect& bounds, Point at, Point move) {
  for (const Point step : {move, Point{} - move}) {
    Point next = at + step;
    for (; bounds.Contains(next); next = next + step) {
      if (changed.At(next)) return true;
    }
    if (!changed.bounds().Contains(next)) return true;
  }
  return false;
}

std::optional<Point> FindMove(const Image& before, const Image& after, const Bitmap& changed) {
  // Candidates are tried on a sample, and only the best on every pixel.
  std::vector<Point> sample;
  const int64_t every = changed.Count() / 512 + 1;
  int64_t seen = 0;
  changed.ForEach([&](Point at) {
    if (seen++ % every == 0) sample.push_back(at);
  });
  Point best;
  std::pair<int64_t, Coord> best_rank{0, 0};
  for (Coord dy = kLongestMove; dy >= -kLongestMove; --dy) {
    for (Coord dx = kLongestMove; dx >= -kLongestMove; --dx) {
      MoveTest test(before, after, {dx, dy});
      if (!std::ranges::all_of(sample, [&](Point at) { return test.Add(at); })) continue;
      const std::pair rank{test.score(), -std::abs(dx) - std::abs(dy)};
      if (rank <= best_rank) continue;
      best = {dx, dy};
      best_rank = rank;
    }
  }
  if (best == Point{}) return std::nullopt;
  // With few colours, some move always seems to fit. But a pixel may match its ground, and not
  // show.
  const Rect bounds = changed.SetBounds();
  const auto paired = [&](Point at) { return HasPartner(changed, bounds, at, best); };
  if (4 * std::ranges::count_if(sample, paired) < 3 * std::ssize(sample)) return std::nullopt;
  MoveTest test(before, after, best);
  changed.ForEach([&](Point at) { test.Add(at); });
  return test.score() > 0 ? std::optional(best) : std::nullopt;
}

std::string Named(Color color) { return color == kClear ? "clear" : HexColor(color); }

std::string Tell(std::span<const Recoloring> recolorings) {
  return absl::StrJoin(recolorings, ", ", [](std::string* out, const Recoloring& r) {
    absl::StrAppend(out, Named(r.from), " became ", Named(r.to), " on ", Counted(r.count, "pixel"));
  });
}

std::string Signed(Coord value) { return value == 0 ? "0" : absl::StrFormat("%+d", value); }

}  // namespace

std::string Explain(const Image& before, const Image& after, const Bitmap& changed) {
  const std::vector<Recoloring> recolorings = FindRecolorings(before, after, changed);
  if (recolorings.size() == 1) return Tell(recolorings);

  const std::string count = Counted(changed.Count(), "pixel");
  const Rect bounds = changed.SetBounds();
  if (const std::optional<Point> move = FindMove(before, after, changed)) {
    const bool whole = 10 * bounds.size().area() >= 9 * changed.size().area();
    return absl::StrCat(count, whole ? ": the picture" : ": a shape", " moved by (",
                        Signed(move->x), ", ", Signed(move->y), ")");
  }
  if (recolorings.empty()) {
    return absl::StrCat(count, " in ", Spelled(bounds), " changed, by up to ",
                        LargestChannelChange(before, after, changed), " in a channel");
  }
  const auto all = [&](Color Recoloring::* side) {
    return std::ranges::count(recolorings, recolorings[0].*side, side) == std::ssize(recolorings);
  };
  if (all(&Recoloring::to)) {
    return absl::StrCat(count, ": a shape of ", Spelled(bounds), " is gone, leaving ",
                        Named(recolorings[0].to));
  }
  if (all(&Recoloring::from)) {
    return absl::StrCat(count, ": a shape of ", Spelled(bounds), " appeared on ",
                        Named(recolorings[0].from));
  }
  if (recolorings.size() <= kRecoloringsListed) return absl::StrCat(count, ": ", Tell(recolorings));
  return absl::StrCat(count, " in ", Spelled(bounds), ": ", Tell(std::span(recolorings).first(1)),
                      ", and ", Counted(std::ssize(recolorings) - 1, "other change"), " of colour");
}

}  // namespace frameproof
