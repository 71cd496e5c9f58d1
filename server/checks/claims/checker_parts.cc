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

Finding PairChecker::Examine(FrameSource& frames, int64_t index, Tally& tally) {
  const std::optional<FrameId> partner = order_.Partner(index, across_);
  if (!partner) return Unpaired(across_);
  return WithPair(frames, index, *partner, [&](const FramePair& pair) -> Finding {
    if (across_ == Across::kCameras && pair.frame.camera() == pair.partner.camera()) {
      return Gap{"the game drew it and its partner from one camera, " +
                 Spelled(pair.frame.camera())};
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
