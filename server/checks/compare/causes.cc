#include "server/checks/compare/causes.h"

#include "absl/container/flat_hash_map.h"
#include "renderer/base/sha256.h"
#include "server/checks/compare/color_runs.h"

namespace frameproof {
namespace {

constexpr size_t kMostListed = 32;
// Past this many changes of colour, none stands out.
constexpr size_t kMostCounted = 4096;

// Hashes runs of changed pixels, in reading order, wherever the first of them lies.
class RunHasher {
 public:
  void Add(const Rect& run, Color from, Color to) {
    if (bounds_.empty()) origin_ = run.origin();
    bounds_ = Union(bounds_, run);
    pixels_ += run.width;
    const Point at = run.origin() - origin_;
    words_.insert(words_.end(),
                  {static_cast<uint32_t>(at.y << 16) + static_cast<uint32_t>(at.x & 0xFFFF),
                   static_cast<uint32_t>(run.width), from, to});
    if (words_.size() >= kWordsHeld) Flush();
  }

  std::string Finish() {
    Flush();
    return hasher_.Finish().substr(0, 32);
  }

  const Rect& bounds() const { return bounds_; }
  int64_t pixels() const { return pixels_; }

 private:
  static constexpr size_t kWordsHeld = 4096;

  void Flush() {
    hasher_.Add(words_.data(), 4 * words_.size());
    words_.clear();
  }

  Sha256Hasher hasher_;
  std::vector<uint32_t> words_;
  Point origin_;
  Rect bounds_;
  int64_t pixels_ = 0;
};

using ColorPair = std::pair<Color, Color>;

std::vector<ColorPair> CommonestPairs(const Image& before, const Image& after,
                                      const Bitmap& changed) {
  absl::flat_hash_map<ColorPair, int64_t> counts;
  const auto count = [&](const Rect& run, Color from, Color to) {
    counts[{from, to}] += run.width;
    return counts.size() <= kMostCounted;
  };
  if (!ForEachRun(before, after, changed, changed.SetBounds(), count)) return {};
  std::vector<ColorPair> pairs;
  pairs.reserve(counts.size());
  for (const auto& entry : counts) pairs.push_back(entry.first);
  std::ranges::sort(pairs, {},
                    [&](const ColorPair& pair) { return std::pair(-counts[pair], pair); });
  pairs.resize(std::min(pairs.size(), kMostListed));
  return pairs;
}

bool IsMove(const Change& part) {
  return part.kind == Change::kPictureMoved || part.kind == Change::kShapeMoved;
}

}  // namespace

std::string Fingerprint(const Image& before, const Image& after, const Bitmap& changed) {
  RunHasher hasher;
  ForEachRun(before, after, changed, changed.SetBounds(),
             [&](const Rect& run, Color from, Color to) {
               hasher.Add(run, from, to);
               return true;
             });
  return hasher.Finish();
}

void ListCauses(const Image& before, const Image& after, const Bitmap& changed,
                const Explanation& explanation,
                google::protobuf::RepeatedPtrField<pb::Cause>& out) {
  if (explanation.pixels_left_out == 0 && std::ranges::all_of(explanation.parts, IsMove)) {
    for (const Change& part : explanation.parts) {
      pb::Cause& cause = *out.Add();
      cause.set_pixels(static_cast<int32_t>(part.pixels));
      Write(part.bounds, cause.mutable_bounds());
      Write(part.move, cause.mutable_move());
    }
    return;
  }
  const std::vector<ColorPair> pairs = CommonestPairs(before, after, changed);
  // The last is for all the other pairs.
  std::vector<RunHasher> hashers(pairs.size() + 1);
  ForEachRun(
      before, after, changed, changed.SetBounds(), [&](const Rect& run, Color from, Color to) {
        hashers[std::ranges::find(pairs, ColorPair(from, to)) - pairs.begin()].Add(run, from, to);
        return true;
      });
  for (size_t i = 0; i < hashers.size() && hashers[i].pixels() > 0; ++i) {
    pb::Cause& cause = *out.Add();
    cause.set_pixels(static_cast<int32_t>(hashers[i].pixels()));
    Write(hashers[i].bounds(), cause.mutable_bounds());
    cause.set_fingerprint(hashers[i].Finish());
    if (i == pairs.size()) break;
    cause.set_before(HexColor(pairs[i].first));
    cause.set_after(HexColor(pairs[i].second));
  }
}

}  // namespace frameproof
