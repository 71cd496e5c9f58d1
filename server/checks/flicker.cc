#include "server/checks/claim.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

bool IsBlackAndWhite(const Image& image) {
  return image.format() == Image::Format::kOneBit || OneBit(image).has_value();
}

class FlickerChecker final : public Checker {
 public:
  FlickerChecker(const FrameOrder* order, int64_t max_pixels, int64_t max_rows)
      : order_(*order), max_pixels_(max_pixels), max_rows_(max_rows) {}

  Finding Examine(FrameSource& frames, int64_t index, pb::Figures& figures) override {
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    // A matrix over both targets has colour frames too, of which this claim says nothing.
    if (frame->is_rendered() && frame->view().target != Target::kOneBit) return std::nullopt;
    if (!IsBlackAndWhite(frame->image())) return Fault{"the frame is not in black and white"};
    return WithPair(frames, order_.Previous(index), index,
                    [&](const FramePair& pair) { return Compare(pair, figures); });
  }

 private:
  Finding Compare(const FramePair& pair, pb::Figures& figures) {
    const Bitmap& flipped = differ_.Compare(pair.earlier.image(), pair.later.image());
    const auto pixels = static_cast<int32_t>(flipped.Count());
    int32_t rows = 0;
    for (Coord y = 0; y < flipped.size().height; ++y) rows += flipped.AnyInRow(y);
    figures.set_examined(figures.examined() + (max_pixels_ < flipped.size().area() ||
                                               max_rows_ < flipped.size().height));
    figures.set_most_pixels(std::max(figures.most_pixels(), pixels));
    figures.set_most_rows(std::max(figures.most_rows(), rows));
    if (pixels <= max_pixels_ && rows <= max_rows_) return std::nullopt;
    return Fault{pixels > max_pixels_
                     ? absl::StrCat(Counted(pixels, "pixel"), " flipped, and at most ",
                                    Grouped(max_pixels_), " may")
                     : absl::StrCat(Counted(rows, "row"), " changed, and at most ",
                                    Grouped(max_rows_), " may"),
                 pair.earlier_index, &flipped};
  }

  const FrameOrder& order_;
  int64_t max_pixels_;
  int64_t max_rows_;
  Differ differ_;
};

}  // namespace

absl::StatusOr<Claim> Prepare(const pb::Flicker& message, const ClaimContext& context) {
  if (!message.has_max_pixels() && !message.has_max_rows()) {
    return Invalid("max_pixels: give this, `max_rows` or both");
  }
  RETURN_IF_ERROR(CheckRange("max_pixels", message.max_pixels(), 0, limits::kImagePixels));
  RETURN_IF_ERROR(CheckRange("max_rows", message.max_rows(), 0, limits::kImageSide));
  return ClaimOf<FlickerChecker>(
      "there are no two one-bit frames to compare, or the limits allow everything", &context.order,
      message.has_max_pixels() ? message.max_pixels() : limits::kImagePixels,
      message.has_max_rows() ? message.max_rows() : limits::kImageSide);
}

}  // namespace frameproof
