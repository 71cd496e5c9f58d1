#include "server/checks/compare/causes.h"

#include "absl/container/flat_hash_map.h"
#include "renderer/base/sha256.h"
#include "server/checks/compare/color_runs.h"

namespace frameproof {
namespace {

constexpr size_t kMostListed = 32;

// Hashes runs of changed pixels, in reading order, wherever the first of them lies.
class RunHasher {
 public:
  void Add(const Rect& run, ColorPair colors) {
    if (bounds_.empty()) origin_ = run.origin();
    bounds_ = Union(bounds_, run);
    pixels_ += run.width;
    const Point at = run.origin() - origin_;
    held_[count_++] = {static_cast<uint32_t>(at.y << 16) + static_cast<uint32_t>(at.x & 0xFFFF),
                       static_cast<uint32_t>(run.width), From(colors), To(colors)};
    if (count_ == held_.size()) Flush();
  }

  std::string Finish() {
    Flush();
    return hasher_.Finish().substr(0, 32);
  }

  const Rect& bounds() const { return bounds_; }
  int64_t pixels() const { return pixels_; }

 private:
  void Flush() { hasher_.Add(held_.data(), sizeof(held_[0]) * std::exchange(count_, 0)); }

  Sha256Hasher hasher_;
  std::array<std::array<uint32_t, 4>, 32> held_{};
  size_t count_ = 0;
  Point origin_;
  Rect bounds_;
  int64_t pixels_ = 0;
};

bool IsMove(const Change& part) {
  return part.kind == Change::kPictureMoved || part.kind == Change::kShapeMoved;
}

}  // namespace

std::string Fingerprint(const Image& before, const Image& after, const Bitmap& changed) {
  RunHasher hasher;
  ForEachRun(before, after, changed, std::array{changed.SetBounds()},
             [&](const Rect& run, ColorPair colors) {
               hasher.Add(run, colors);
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
  const auto pairs =
      std::span(explanation.colors).first(std::min(explanation.colors.size(), kMostListed));
  // The last is for all the other pairs.
  std::vector<RunHasher> hashers(pairs.size() + 1);
  absl::flat_hash_map<ColorPair, RunHasher*> listed;
  for (size_t i = 0; i < pairs.size(); ++i)
    listed[PairOf(pairs[i].from, pairs[i].to)] = &hashers[i];
  ForEachRun(before, after, changed, std::array{changed.SetBounds()},
             [&](const Rect& run, ColorPair colors) {
               const auto found = listed.find(colors);
               (found == listed.end() ? hashers.back() : *found->second).Add(run, colors);
               return true;
             });
  for (size_t i = 0; i < hashers.size() && hashers[i].pixels() > 0; ++i) {
    pb::Cause& cause = *out.Add();
    cause.set_pixels(static_cast<int32_t>(hashers[i].pixels()));
    Write(hashers[i].bounds(), cause.mutable_bounds());
    cause.set_fingerprint(hashers[i].Finish());
    if (i == pairs.size()) break;
    cause.set_before(HexColor(pairs[i].from));
    cause.set_after(HexColor(pairs[i].to));
  }
}

}  // namespace frameproof
