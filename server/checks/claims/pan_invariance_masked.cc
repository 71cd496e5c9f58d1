#include "server/checks/claims/pan_invariance_masked.h"

#include "renderer/formats/frame_file.h"
#include "server/checks/claims/checker_parts.h"
#include "server/checks/compare/explanation.h"

namespace frameproof {
namespace {

class MaskedChecker final : public PairChecker {
 public:
  // `mask` is null if there are only regions.
  MaskedChecker(const FrameOrder* order, std::vector<Rect> regions,
                std::shared_ptr<const Bitmap> mask)
      : PairChecker(*order, Across::kCameras),
        regions_(std::move(regions)),
        mask_(std::move(mask)) {}

 private:
  std::optional<Mistake> FindHud(Size size) {
    if (hud_.size() == size) return std::nullopt;
    if (mask_ && mask_->size() != size) {
      return Mistake{{absl::StrCat("the mask is ", Spelled(mask_->size()), ", and the frame is ",
                                   Spelled(size))}};
    }
    for (const Rect& region : regions_) {
      if (!Overlap(region, Rect::Of(size)))
        return Mistake{{"the region " + Spelled(region) + " is not in the frame"}};
    }
    hud_.Reset(size);
    if (mask_) hud_.CopyFrom(*mask_);
    for (const Rect& region : regions_) hud_.Paint(region, kSetBits);
    return std::nullopt;
  }

  Finding Compare(const FramePair& pair, Tally& tally) override {
    if (std::optional<Mistake> mistake = FindHud(pair.frame.image().size())) return *mistake;
    Bitmap& changed = differ_.Compare(pair.partner.image(), pair.frame.image());
    pair.MarkJudged(tally);
    tally.Examined();
    tally.figures.set_changed_pixels(tally.figures.changed_pixels() + changed.Count());
    changed.Keep(hud_);
    if (changed.Count() == 0) return Holds{};
    if (!tally.wants_reasons) return Counterexample{};
    return Counterexample{{"a drift: the HUD changed with the camera: " +
                               InWords(Explain(pair.partner.image(), pair.frame.image(), changed)),
                           pair.partner_id, &changed}};
  }

  std::vector<Rect> regions_;
  std::shared_ptr<const Bitmap> mask_;
  Bitmap hud_;
  Differ differ_;
};

absl::StatusOr<std::shared_ptr<const Bitmap>> ReadMask(const std::string& name,
                                                       const FileReader& read) {
  ASSIGN_OR_RETURN(const Bytes file, read(name));
  Image picture;
  RETURN_IF_ERROR(At(name, ReadFrame(name, *file, Fidelity::kExact, picture)));
  Bitmap opaque(picture.size());
  Bitmap light(picture.size());
  for (Point at; at.y < picture.size().height; ++at.y) {
    for (at.x = 0; at.x < picture.size().width; ++at.x) {
      if (IsOpaque(picture.At(at))) opaque.Set(at);
      if (picture.At(at) != kBlack) light.Set(at);
    }
  }
  Bitmap& mask = opaque.Count() == opaque.size().area() ? light : opaque;
  if (mask.Count() == 0)
    return Invalid(name, ": it marks no pixel; draw the HUD on a clear or black ground");
  return std::make_shared<const Bitmap>(std::move(mask));
}

}  // namespace

absl::StatusOr<Claim> PrepareMasked(const pb::PanInvariance& message, const ClaimContext& context) {
  if (!message.layers().empty() || !message.may_cover().empty()) {
    return InvalidField("layers", "give these, or else `regions` or a `mask`");
  }
  ASSIGN_OR_RETURN(const std::vector<Rect> regions, ReadRects("regions", message.regions()));
  std::shared_ptr<const Bitmap> mask;
  if (!message.mask().empty()) {
    ASSIGN_OR_RETURN(mask, AtField("mask", ReadMask(message.mask(), context.read)));
  }
  return Claim{CheckerOf<MaskedChecker>(&context.order, regions, mask),
               {.pairs = Across::kCameras, .camera_shows = true}};
}

}  // namespace frameproof
