#include "server/checks/claims/checker_parts.h"

namespace frameproof {

absl::StatusOr<std::vector<int>> FindSubjects(
    const google::protobuf::RepeatedPtrField<std::string>& names, const ClaimContext& context) {
  if (names.empty()) return InvalidField("layers", "name at least one layer");
  return FindLayers("layers", names, context.layers);
}

Gap Unpaired(Across across) {
  switch (across) {
    case Across::kCameras:
      return {
          "the camera never moves at that moment; it needs another frame that differs only in its "
          "camera"};
    case Across::kTicks:
      return {"it needs another frame with the same camera and another tick"};
    case Across::kSteps:
      break;
  }
  return {"it needs a frame next to it with the same seed and target"};
}

Gap Absent(absl::string_view what) {
  return {absl::StrCat(what, " there; if that is meant, give the claim `may_be_absent: true`")};
}

std::optional<Gap> FindUnfollowedMove(const FrameOrder& order, const FramePair& pair,
                                      Tally& tally) {
  const Camera used = pair.frame.camera();
  const Camera move = used - pair.partner.camera();
  const std::optional<Camera> from = order.CameraOf(pair.partner_id.camera_of);
  const std::optional<Camera> to = order.CameraOf(pair.index);
  const Camera asked = from && to ? *to - *from : Camera{};
  const auto follows = [](Coord wanted, Coord made) {
    return wanted == 0 || (wanted <=> 0) == (made <=> 0);
  };
  const bool followed = follows(asked.x, move.x) && follows(asked.y, move.y);
  if (!followed) tally.in_doubt.Add(pair.index);
  if (move == Camera{})
    return Gap{"the game drew it and its partner from one camera, " + Spelled(used)};
  if (followed) return std::nullopt;
  return Gap{absl::StrCat("the game drew it from camera ", Spelled(used), ", and not from ",
                          Spelled(*to), "; keep to the cameras that the game allows")};
}

void PairChecker::Count(const FramePair& pair, Tally& tally) const {
  pair.MarkJudged(tally);
  if (!order_.RepeatsPrevious(pair.index)) tally.Examined();
}

Finding PairChecker::Examine(FrameSource& frames, int64_t index, Tally& tally) {
  const std::optional<FrameId> partner = order_.Partner(index, across_);
  if (!partner) return Unpaired(across_);
  return WithPair(frames, index, *partner, [&](const FramePair& pair) -> Finding {
    if (across_ == Across::kCameras) {
      if (std::optional<Gap> gap = FindUnfollowedMove(order_, pair, tally)) return *gap;
    }
    return Compare(pair, tally);
  });
}

void PairChecker::ListPartners(int64_t index, std::vector<FrameId>& out) const {
  if (const std::optional<FrameId> partner = order_.Partner(index, across_))
    out.push_back(*partner);
}

bool CoverAll(std::span<const Rect> regions, Size frame) {
  if (regions.empty()) return false;
  Bitmap covered(frame);
  for (const Rect& region : regions) covered.Paint(region, kSetBits);
  return covered.Count() == frame.area();
}

}  // namespace frameproof
