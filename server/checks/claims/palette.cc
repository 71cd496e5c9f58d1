#include "absl/container/flat_hash_set.h"
#include "renderer/formats/palette_file.h"
#include "renderer/scene/assets.h"
#include "server/checks/claims/checker_parts.h"

namespace frameproof {
namespace {

using ColorSet = absl::flat_hash_set<Color>;

class PaletteChecker final : public Checker {
 public:
  PaletteChecker(std::shared_ptr<const ColorSet> allowed, bool may_be_absent)
      : allowed_(std::move(allowed)), may_be_absent_(may_be_absent) {}

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    const Image& image = frame->image();
    const bool shows_something = CanOnlyBeAllowed(image) || MarkStrays(image);
    if (!shows_something && !may_be_absent_) return Absent("every pixel is clear");
    tally.Judged(index);
    if (shows_something) tally.Examined();
    const std::optional<Point> first = wrong_.First();
    if (!first) return Holds{};
    return Counterexample{
        {absl::StrCat(HexColor(image.At(*first)), " is not in the palette; such colours cover ",
                      Counted(wrong_.Count(), "pixel")),
         std::nullopt, &wrong_}};
  }

 private:
  bool CanOnlyBeAllowed(const Image& image) {
    wrong_.Reset({});
    const auto allowed = [&](Color color) { return color != kClear && allowed_->contains(color); };
    if (image.format() == Image::Format::kOneBit) return allowed(kBlack) && allowed(kWhite);
    return image.format() == Image::Format::kIndexed &&
           std::ranges::all_of(image.palette().colors(), allowed);
  }

  // Returns whether any pixel is visible.
  bool MarkStrays(const Image& image) {
    wrong_.Reset(image.size());
    Color last = kClear;
    bool stray = false;
    bool any_visible = false;
    for (Coord y = 0; y < image.size().height; ++y) {
      const Color* row = image.Row({0, y}, image.size().width, scratch_);
      for (Coord x = 0; x < image.size().width; ++x) {
        if (row[x] != last) {
          last = row[x];
          stray = last != kClear && !allowed_->contains(last);
          any_visible = true;
        }
        if (stray) wrong_.Set({x, y});
      }
    }
    return any_visible;
  }

  std::shared_ptr<const ColorSet> allowed_;
  bool may_be_absent_;
  Bitmap wrong_;
  Buffer<Color> scratch_;
};

absl::StatusOr<Claim> Prepare(const pb::InPalette& message, const ClaimContext& context) {
  auto allowed = std::make_shared<ColorSet>();
  for (int i = 0; i < message.colors_size(); ++i) {
    ASSIGN_OR_RETURN(const Color color, AtField(Item("colors", i), ParseColor(message.colors(i))));
    allowed->insert(color);
  }
  if (!message.file().empty()) {
    ASSIGN_OR_RETURN(const Bytes file, AtField("file", context.read(message.file())));
    ASSIGN_OR_RETURN(const std::vector<Color> colors,
                     AtField("file", ReadPaletteFile(message.file(), *file)));
    allowed->insert(colors.begin(), colors.end());
  }
  if (allowed->empty()) return InvalidField("file", "give this or `colors`, or both");
  return Claim{CheckerOf<PaletteChecker>(allowed, context.may_be_absent)};
}

const bool kRegistered = RegisterClaim(Prepare, &pb::InPalette::mutable_file);

}  // namespace
}  // namespace frameproof
