#include "server/checks/claims/checker_parts.h"

namespace frameproof {
namespace {

bool IsBlackAndWhite(const Image& image) {
  return image.format() == Image::Format::kOneBit || OneBit(image).has_value();
}

class FlickerChecker final : public PairChecker {
 public:
  FlickerChecker(const FrameOrder* order, int64_t max_pixels, int64_t max_rows)
      : PairChecker(*order, Across::kSteps), max_pixels_(max_pixels), max_rows_(max_rows) {}

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    if (frame->scene() != nullptr && frame->view().target != Target::kOneBit) {
      return Gap{"it is in colour; give this claim a case with `targets: ONE_BIT`"};
    }
    if (!IsBlackAndWhite(frame->image())) return Mistake{{"the frame is not in black and white"}};
    return PairChecker::Examine(frames, index, tally);
  }

 private:
  Finding Compare(const FramePair& pair, Tally& tally) override {
    const Bitmap& flipped = differ_.Compare(pair.partner.image(), pair.frame.image());
    if (max_pixels_ >= flipped.size().area() && max_rows_ >= flipped.size().height) {
      return Mistake{{"the limits allow everything"}};
    }
    const auto pixels = static_cast<int32_t>(flipped.Count());
    int32_t rows = 0;
    for (Coord y = 0; y < flipped.size().height; ++y) rows += flipped.AnyInRow(y);
    Count(pair, tally);
    tally.figures.set_most_pixels(std::max(tally.figures.most_pixels(), pixels));
    tally.figures.set_most_rows(std::max(tally.figures.most_rows(), rows));
    if (pixels <= max_pixels_ && rows <= max_rows_) return Holds{};
    return Counterexample{{pixels > max_pixels_
                               ? absl::StrCat(Counted(pixels, "pixel"), " flipped, and at most ",
                                              Grouped(max_pixels_), " may")
                               : absl::StrCat(Counted(rows, "row"), " changed, and at most ",
                                              Grouped(max_rows_), " may"),
                           pair.partner_id, &flipped}};
  }

  int64_t max_pixels_;
  int64_t max_rows_;
  Differ differ_;
};

absl::StatusOr<Claim> Prepare(const pb::Flicker& message, const ClaimContext& context) {
  if (!message.has_max_pixels() && !message.has_max_rows()) {
    return InvalidField("max_pixels", "give this, `max_rows` or both");
  }
  RETURN_IF_ERROR(CheckRange("max_pixels", message.max_pixels(), 0, limits::kImagePixels));
  RETURN_IF_ERROR(CheckRange("max_rows", message.max_rows(), 0, limits::kImageSide));
  return Claim{
      CheckerOf<FlickerChecker>(
          &context.order, message.has_max_pixels() ? message.max_pixels() : limits::kImagePixels,
          message.has_max_rows() ? message.max_rows() : limits::kImageSide),
      {.pairs = Across::kSteps},
      1,
      kOnlyRepeats};
}

const bool kRegistered = RegisterClaim(Prepare);

}  // namespace
}  // namespace frameproof
