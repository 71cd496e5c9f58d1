#include "server/checks/claim.h"

#include "absl/strings/str_replace.h"
#include "server/checks/words.h"

namespace frameproof {

namespace {

absl::StatusOr<Claim> PrepareKind(const pb::Claim& message, const ClaimContext& context) {
  switch (message.kind_case()) {
    case pb::Claim::kPanInvariance:
      return In("pan_invariance", Prepare(message.pan_invariance(), context));
    case pb::Claim::kTickDelta:
      return In("tick_delta", Prepare(message.tick_delta(), context));
    case pb::Claim::kScroll:
      return In("scroll", Prepare(message.scroll(), context));
    case pb::Claim::kRegions:
      return In("regions", Prepare(message.regions(), context));
    case pb::Claim::kPalette:
      return In("palette", Prepare(message.palette(), context));
    case pb::Claim::kLegible:
      return In("legible", Prepare(message.legible(), context));
    case pb::Claim::kFlicker:
      return In("flicker", Prepare(message.flicker(), context));
    case pb::Claim::kTextFits:
      return In("text_fits", Prepare(message.text_fits(), context));
    case pb::Claim::KIND_NOT_SET:
      break;
  }
  return Invalid("kind: the claim is empty");
}

}  // namespace

absl::StatusOr<Claim> PrepareClaim(const pb::Claim& message, const ClaimContext& context) {
  ASSIGN_OR_RETURN(Claim claim, PrepareKind(message, context));
  claim.pairs_cameras = message.has_pan_invariance() || message.has_scroll();
  claim.pairs_ticks = message.has_tick_delta();
  return claim;
}

std::string NameOf(const pb::Claim& message) {
  if (!message.name().empty()) return message.name();
  const auto* kind = pb::Claim::descriptor()->FindFieldByNumber(message.kind_case());
  return kind == nullptr ? "" : absl::StrReplaceAll(kind->name(), {{"_", "-"}});
}

void Accumulate(const pb::Figures& next, pb::Figures& total) {
  const pb::Figures before = total;
  total.MergeFrom(next);
  if (before.has_first_stamp()) total.set_first_stamp(before.first_stamp());
  if (before.has_box()) *total.mutable_box() = before.box();
  total.set_examined(before.examined() + next.examined());
  if (next.has_changed_pixels())
    total.set_changed_pixels(before.changed_pixels() + next.changed_pixels());
  if (next.has_changed_in_box())
    total.set_changed_in_box(before.changed_in_box() + next.changed_in_box());
  if (next.has_changed_under_stamp()) {
    total.set_changed_under_stamp(before.changed_under_stamp() + next.changed_under_stamp());
  }
  if (next.has_texts()) total.set_texts(before.texts() + next.texts());
  if (next.has_glyphs()) total.set_glyphs(before.glyphs() + next.glyphs());
  if (next.has_most_pixels())
    total.set_most_pixels(std::max(before.most_pixels(), next.most_pixels()));
  if (next.has_most_rows()) total.set_most_rows(std::max(before.most_rows(), next.most_rows()));
}

absl::StatusOr<std::vector<int>> FindSubjects(
    const google::protobuf::RepeatedPtrField<std::string>& names, const ClaimContext& context) {
  if (names.empty()) return Invalid("layers: name at least one layer");
  return FindLayers("layers", names, context.layers);
}

std::optional<Fault> FindDisagreement(Frame& frame, std::span<const int> subjects,
                                      std::span<const LayerInfo> layers, LayerProbe& probe,
                                      Bitmap& wrong) {
  if (frame.is_rendered() || subjects.empty()) return std::nullopt;
  wrong.Reset(frame.image().size());
  // Later layers excuse the pixels that they cover, so they must be right too.
  for (int layer = std::ranges::min(subjects); layer < std::ssize(layers); ++layer) {
    if (!probe.AddDisagreement(frame, layer, wrong)) continue;
    return Fault{
        .reason = absl::StrCat("the frame doesn't show ", Quoted(layers[layer].name),
                               " as it was captured, on ", Counted(wrong.Count(), "pixel")),
        .wrong = &wrong,
        .in_setup = true};
  }
  return std::nullopt;
}

}  // namespace frameproof
