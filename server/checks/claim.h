#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "renderer/base/file_reader.h"
#include "renderer/scene/variables.h"
#include "server/checks/frame.h"
#include "server/checks/layer_probe.h"

namespace frameproof {

// Why a claim fails at one frame.
struct Fault {
  std::string reason;
  // The frame that it was compared with.
  std::optional<int64_t> earlier;
  // The pixels at fault, if it has a place. Borrowed from the checker.
  const Bitmap* wrong = nullptr;
  // The frame to show, if it is a variant of the one examined.
  Frame* shown = nullptr;
  // The fault is in how the claim was set up, so it doesn't show that the claim can fail.
  bool in_setup = false;
};

// An error means that a frame couldn't be had.
using Finding = absl::StatusOr<std::optional<Fault>>;

// Tests one claim, a frame at a time. It keeps working memory, so each thread needs its own.
class Checker {
 public:
  virtual ~Checker() = default;

  // Adds what it examines to `figures`.
  virtual Finding Examine(FrameSource& frames, int64_t index, pb::Figures& figures) = 0;
};

// A claim that has been validated against its sequence.
struct Claim {
  // Why it fails if, in the end, it examined nothing.
  std::string vacuous_reason;
  std::function<std::unique_ptr<Checker>()> make_checker;
  // Whether one checker must see every frame, in order.
  bool needs_order = false;
  // What it compares frames across, if it pairs them by their views.
  bool pairs_cameras = false;
  bool pairs_ticks = false;
};

// A claim borrows the layers and the order.
struct ClaimContext {
  std::span<const LayerInfo> layers;
  const FrameOrder& order;
  FileReader read;
  // Known unless the frames are captured.
  std::optional<Size> canvas;
  const Variables* variables;
};

// Errors start with the name of the field at fault.
absl::StatusOr<Claim> PrepareClaim(const pb::Claim& message, const ClaimContext& context);
absl::StatusOr<Claim> Prepare(const pb::PanInvariance& message, const ClaimContext& context);
absl::StatusOr<Claim> Prepare(const pb::TickDelta& message, const ClaimContext& context);
absl::StatusOr<Claim> Prepare(const pb::Scroll& message, const ClaimContext& context);
absl::StatusOr<Claim> Prepare(const pb::Regions& message, const ClaimContext& context);
absl::StatusOr<Claim> Prepare(const pb::InPalette& message, const ClaimContext& context);
absl::StatusOr<Claim> Prepare(const pb::Legible& message, const ClaimContext& context);
absl::StatusOr<Claim> Prepare(const pb::Flicker& message, const ClaimContext& context);
absl::StatusOr<Claim> Prepare(const pb::TextFits& message, const ClaimContext& context);

// Its own name, or else its kind: "pan-invariance".
std::string NameOf(const pb::Claim& message);

// Adds the figures of the frames that come next.
void Accumulate(const pb::Figures& next, pb::Figures& total);

// What checkers share.

// FindLayers, for a list that can't be empty.
absl::StatusOr<std::vector<int>> FindSubjects(
    const google::protobuf::RepeatedPtrField<std::string>& names, const ClaimContext& context);

// A claim whose checkers are made from copies of the arguments.
template <typename Kind, typename... Arguments>
Claim ClaimOf(std::string vacuous_reason, const Arguments&... arguments) {
  return {std::move(vacuous_reason), [=] { return std::make_unique<Kind>(arguments...); }};
}

// Two frames of one size.
struct FramePair {
  Frame& earlier;
  Frame& later;
  int64_t earlier_index;
};

// Calls examine(FramePair) for frame `index` and the `earlier` one, if there is such a frame.
template <typename Examine>
Finding WithPair(FrameSource& frames, std::optional<int64_t> earlier, int64_t index,
                 Examine examine) {
  if (!earlier) return std::nullopt;
  ASSIGN_OR_RETURN(Frame* const later, frames.Get(index));
  ASSIGN_OR_RETURN(Frame* const before, frames.Get(*earlier));
  if (!later->is_rendered() && before->image().size() != later->image().size()) {
    return Fault{"the frames differ in size", earlier};
  }
  return examine(FramePair{*before, *later, *earlier});
}

// A fault if a subject, or a layer above one, doesn't agree with a captured frame.
std::optional<Fault> FindDisagreement(Frame& frame, std::span<const int> subjects,
                                      std::span<const LayerInfo> layers, LayerProbe& probe,
                                      Bitmap& wrong);

}  // namespace frameproof
