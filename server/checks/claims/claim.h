#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "renderer/base/file_reader.h"
#include "renderer/scene/variables.h"
#include "server/checks/claims/frame_set.h"
#include "server/checks/frame.h"

// What a claim is made of. Each claim is one file of this folder, with a Checker, a function that
// validates the claim's message, and a RegisterClaim. regions.cc is the shortest.
namespace frameproof {

// Nothing is wrong with the frame.
struct Holds {};

// The frame couldn't be judged. That fails the claim, unless it is judged as another's partner.
struct Gap {
  // Why not, and what would fill the gap.
  std::string reason;
};

struct Evidence {
  std::string reason;
  // The frame that it was compared with.
  std::optional<FrameId> partner;
  // The pixels at fault, if it has a place. Borrowed from the checker.
  const Bitmap* wrong = nullptr;
  // The frame to show, if it is a variant of the one examined.
  Frame* shown = nullptr;
};

// The frame breaks the claim. Only this satisfies `must_fail`.
struct Counterexample : Evidence {};

// The claim or the capture is set up so that no verdict would mean anything.
struct Mistake : Evidence {};

using Judgement = std::variant<Holds, Gap, Counterexample, Mistake>;
// An error means that a frame couldn't be had.
using Finding = absl::StatusOr<Judgement>;

// What a checker has looked at. A claim holds only if it judged every frame.
struct Tally {
  void Judged(int64_t index, size_t part = 0) { judged[part].Add(index); }
  void Judged(FrameId id, size_t part = 0) {
    if (id.is_shown()) Judged(id.index, part);
  }
  // Counts a frame or a pair on which the claim could have failed. It needs at least one.
  void Examined() { figures.set_examined(figures.examined() + 1); }

  // One for each of the claim's parts.
  std::vector<FrameSet> judged;
  // Frames that are gaps even if they are judged in other pairs, since one pair of theirs may be
  // wrong.
  FrameSet in_doubt;
  pb::Figures figures;
  // False once a claim that keeps going has its first counterexample. Later ones are only counted,
  // and may be empty.
  bool wants_reasons = true;
};

// Tests one claim, a frame at a time. It keeps working memory, so each thread needs its own.
class Checker {
 public:
  virtual ~Checker() = default;

  // Frames come in rising order, but other threads' checkers may take those between.
  virtual Finding Examine(FrameSource& frames, int64_t index, Tally& tally) = 0;
  // Appends the other frames that Examine will get, so that a game can be asked for them ahead.
  virtual void ListPartners(int64_t /*index*/, std::vector<FrameId>& /*out*/) const {}
};

// What a claim needs of its frames. The engine sees to it.
struct Needs {
  // The layers whose outputs it trusts. If they come from a user's engine, they and the layers
  // above them are first held to the whole frame.
  std::vector<int> layers;
  // Those of them that must leave some trace in another engine's frame.
  std::vector<int> subjects;
  // They must in a scene's too. Other claims have their own rule for what may cover them.
  bool subjects_in_scenes = false;
  // What it compares frames across, if it takes them in pairs.
  std::optional<Across> pairs;
  // It looks at the layers beneath those too.
  bool all_layers = false;
  // One checker must see every frame.
  bool in_order = false;
};

// A claim that has been validated against its sequence.
struct Claim {
  std::function<std::unique_ptr<Checker>()> make_checker;
  Needs needs;
  // How many things it judges separately. Each must be judged in every frame.
  size_t parts = 1;
  // Why it fails if it judged every frame, and yet examined none.
  std::string vacuous_reason = "its subject is absent from every frame";
};

// A claim may borrow the layers and the order.
struct ClaimContext {
  std::span<const LayerInfo> layers;
  const FrameOrder& order;
  FileReader read;
  Origin origin;
  // Set for Origin::kScene, in which every frame is a SceneFrame.
  std::optional<SceneInfo> scene;
  // A frame without the claim's subject is then no gap.
  bool may_be_absent = false;
};

// Errors start with the name of the field at fault.
absl::StatusOr<Claim> PrepareClaim(const pb::Claim& message, ClaimContext context);

// Its own name, or else its kind: "pan-invariance".
std::string NameOf(const pb::Claim& message);

// The fields of a claim that name files, whether they are set or not.
std::vector<std::string*> FileFieldsOf(pb::Claim& message);

// Adds the figures of the frames that come next.
void Accumulate(const pb::Figures& next, pb::Figures& total);

using PrepareFunction =
    std::function<absl::StatusOr<Claim>(const google::protobuf::Message&, const ClaimContext&)>;
using FileFieldsFunction = std::function<std::vector<std::string*>(google::protobuf::Message&)>;
bool RegisterClaim(const google::protobuf::Descriptor* (*type)(), PrepareFunction prepare,
                   FileFieldsFunction file_fields);

// Makes `prepare` serve the kind of claim whose message it takes. Call it to initialise a constant.
// `file_fields`, such as &pb::InPalette::mutable_file, are those that ClaimContext::read may be
// given.
template <typename Message, typename... FileField>
bool RegisterClaim(absl::StatusOr<Claim> (*prepare)(const Message&, const ClaimContext&),
                   FileField... file_fields) noexcept {
  return RegisterClaim(
      &Message::descriptor,
      [=](const google::protobuf::Message& message, const ClaimContext& context) {
        return prepare(static_cast<const Message&>(message), context);
      },
      [=]([[maybe_unused]] google::protobuf::Message& message) {
        return std::vector<std::string*>{(static_cast<Message&>(message).*file_fields)()...};
      });
}

}  // namespace frameproof
