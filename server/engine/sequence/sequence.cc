#include "server/engine/sequence/sequence.h"

#include "absl/strings/match.h"

namespace frameproof {
namespace {

absl::Status CheckView(const pb::View& view, Origin origin) {
  RETURN_IF_ERROR(CheckRange("tick", view.tick(), 0, limits::kTick));
  if (!pb::Target_IsValid(view.target())) return InvalidField("target", "choose COLOR or ONE_BIT");
  return In("camera", ReadCameraOf(origin, view.camera()).status());
}

pb::View Merged(const pb::View& base, const pb::View& own) {
  pb::View view = base;
  if (own.has_camera()) view.clear_camera();
  if (!own.text().empty()) view.clear_text();
  view.MergeFrom(own);
  return view;
}

std::string Stem(const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  return name.substr(0, name.rfind('.'));
}

absl::StatusOr<pb::Sequence> ViewsOf(const pb::Job& job) {
  const auto& frames = job.capture().frames();
  if (frames.empty()) return InvalidField("frames", "the manifest lists none");
  RETURN_IF_ERROR(CheckRange("frames", frames.size(), 1, limits::kGoldens));
  pb::Sequence sequence;
  for (const pb::CapturedFrame& frame : frames) {
    pb::View& view = *sequence.add_views();
    view.set_name(frame.name().empty() ? Stem(frame.file()) : frame.name());
    *view.mutable_camera() = frame.camera();
    view.set_tick(frame.tick());
    view.set_seed(frame.seed());
    view.set_target(job.has_simulator() ? pb::ONE_BIT : job.capture().target());
    RETURN_IF_ERROR(
        In(Item("frames", sequence.views_size() - 1), CheckView(view, Origin::kCapture)));
  }
  return sequence;
}

absl::StatusOr<bool> LeavesCameraToGame(const pb::Sequence& message) {
  const pb::CameraScript& script = message.script();
  if (message.view().has_camera() || !message.cameras().empty() || message.has_pan() ||
      message.has_camera_area() || script.start().has_to() ||
      std::ranges::any_of(script.steps(), &pb::CameraScript::Step::has_to)) {
    return false;
  }
  const auto given = std::ranges::count_if(message.views(), &pb::View::has_camera);
  if (given == 0 || given == message.views_size()) return given == 0;
  return InvalidField("views", "give every one a camera, or none so that the game uses its own");
}

}  // namespace

template <typename List>
absl::StatusOr<Sequence::Numbers> Sequence::ReadNumbers(absl::string_view name, const List& list,
                                                        const pb::Range* range, int64_t most) {
  Numbers numbers{.list = {list.begin(), list.end()}};
  for (int i = 0; i < list.size(); ++i) {
    RETURN_IF_ERROR(CheckRange(Item(absl::StrCat(name, "s"), i), list[i], 0, most));
  }
  if (range == nullptr) return numbers;
  if (!list.empty())
    return InvalidField(absl::StrCat(name, "_range"), "give this or `", name, "s`, not both");
  RETURN_IF_ERROR(CheckRange(absl::StrCat(name, "_range.to"), range->to(), range->from(), most));
  numbers.first = range->from();
  numbers.step = std::max(range->step(), 1U);
  numbers.count = (range->to() - numbers.first) / numbers.step + 1;
  return numbers;
}

absl::Status Sequence::ReadListed(const pb::Sequence& message, Origin origin) {
  RETURN_IF_ERROR(In("view", CheckView(message.view(), origin)));
  if (message.views().empty()) listed_ = {message.view()};
  if (!message.views().empty() && ticks_.is_set())
    return InvalidField("views", "give these or ticks, not both");
  RETURN_IF_ERROR(CheckRange("views", message.views_size(), 0, limits::kGoldens));
  if (static_cast<int64_t>(message.view().ByteSizeLong()) * message.views_size() >
      limits::kFileBytes) {
    return InvalidField("views", "with `view` repeated in each, they are past the limit of ",
                        limits::kFileBytes, " bytes");
  }
  for (const pb::View& view : message.views()) {
    RETURN_IF_ERROR(In(Item("views", std::ssize(listed_)), CheckView(view, origin)));
    if ((view.has_camera() && cameras_.is_set()) || (view.has_seed() && seeds_.is_set()) ||
        (view.target() != pb::TARGET_UNSPECIFIED && !message.targets().empty())) {
      return InvalidField(
          Item("views", std::ssize(listed_)),
          "it sets a camera, seed or target that the sequence varies, and would be ignored");
    }
    listed_.push_back(Merged(message.view(), view));
  }
  return absl::OkStatus();
}

absl::StatusOr<Sequence> Sequence::Of(const pb::Sequence& message, Origin origin) {
  Sequence sequence;
  sequence.is_captured_ = origin == Origin::kCapture;
  for (const int target : message.targets()) {
    if (target != pb::COLOR && target != pb::ONE_BIT)
      return InvalidField("targets", "choose COLOR or ONE_BIT");
    sequence.targets_.push_back(static_cast<pb::Target>(target));
  }
  if (sequence.targets_.empty()) sequence.targets_ = {pb::TARGET_UNSPECIFIED};
  ASSIGN_OR_RETURN(
      sequence.seeds_,
      ReadNumbers("seed", message.seeds(),
                  message.has_seed_range() ? &message.seed_range() : nullptr, UINT32_MAX));
  ASSIGN_OR_RETURN(
      sequence.ticks_,
      ReadNumbers("tick", message.ticks(),
                  message.has_tick_range() ? &message.tick_range() : nullptr, limits::kTick));
  ASSIGN_OR_RETURN(sequence.cameras_, CameraAxis::Read(message, origin));
  RETURN_IF_ERROR(sequence.ReadListed(message, origin));
  if (message.has_script()) {
    if (sequence.ticks_.is_set() || sequence.cameras_.is_set() || !message.views().empty()) {
      return InvalidField("script", "it gives the ticks and the cameras, so give no others");
    }
    RETURN_IF_ERROR(In("view.camera", ReadPoint(message.view().camera()).status()));
    ASSIGN_OR_RETURN(sequence.script_,
                     In("script", CameraScript::Read(message.script(), message.view())));
    sequence.listed_ = sequence.script_->TakeViews();
  }
  if (origin == Origin::kGame) {
    ASSIGN_OR_RETURN(sequence.has_own_camera_, LeavesCameraToGame(message));
  }
  return sequence;
}

absl::StatusOr<Sequence> Sequence::Of(const pb::Job& job, bool is_game) {
  const Origin origin = is_game             ? Origin::kGame
                        : job.has_capture() ? Origin::kCapture
                                            : Origin::kScene;
  if (job.has_capture() && job.has_frames())
    return InvalidField("frames", "captured frames are listed in their manifest");
  pb::Sequence captured;
  if (job.has_capture()) {
    ASSIGN_OR_RETURN(captured, In("capture", ViewsOf(job)));
  }
  ASSIGN_OR_RETURN(Sequence sequence,
                   In("frames", Of(job.has_capture() ? captured : job.frames(), origin)));
  // In floating point, since the product may not fit any integer. No index is safe to use before.
  double count = 1;
  for (const int64_t axis : {std::ssize(sequence.targets_), sequence.seeds_.size(),
                             sequence.moment_count(), sequence.cameras_.size()}) {
    count *= static_cast<double>(axis);
  }
  if (count > limits::kFrames)
    return InvalidField("frames", "there are more than the limit of ", limits::kFrames);
  sequence.FindPartners();
  return sequence;
}

size_t Sequence::ListedIndex(int64_t index) const {
  if (listed_.size() == 1) return 0;
  return script_ ? script_->ViewAt(MomentOf(index)) : MomentOf(index);
}

std::string Sequence::PathOfListed(size_t listed) const {
  if (script_) return script_->PathOfView(listed);
  return listed_.size() == 1 ? "frames.view" : Item("frames.views", static_cast<int64_t>(listed));
}

std::span<const std::string> Sequence::counter_names() const {
  return script_ ? script_->counter_names() : std::span<const std::string>();
}

int64_t Sequence::CounterAt(int64_t index, size_t counter) const {
  return script_->CounterAt(MomentOf(index), counter);
}

std::optional<Camera> Sequence::CameraOf(int64_t index) const {
  if (has_own_camera_) return std::nullopt;
  if (script_) return Camera::At(script_->CameraAt(MomentOf(index)));
  if (cameras_.is_set())
    return cameras_[(ticks_are_innermost_ ? index / moment_count() : index) % cameras_.size()];
  return CameraIn(listed_[ListedIndex(index)].camera());
}

std::optional<Sequence> Sequence::ByCameraThenTick() const {
  if (cameras_.size() == 1 || ticks_.step == 0) return std::nullopt;
  Sequence reordered = *this;
  reordered.ticks_are_innermost_ = true;
  return reordered;
}

View Sequence::At(FrameId id) const {
  const int64_t index = id.index;
  const pb::View& listed = listed_[ListedIndex(index)];
  const int64_t outer = index / (cameras_.size() * moment_count());
  const pb::Target target = targets_[outer / seeds_.size()];
  return {.seed = seeds_.is_set() ? static_cast<uint32_t>(seeds_[outer % seeds_.size()])
                                  : listed.seed(),
          .tick = script_           ? script_->TickAt(MomentOf(index))
                  : ticks_.is_set() ? ticks_[MomentOf(index)]
                                    : listed.tick(),
          .camera = CameraOf(id.camera_of).value_or(Camera{}).floor(),
          .target = (target == pb::TARGET_UNSPECIFIED ? listed.target() : target) == pb::ONE_BIT
                        ? Target::kOneBit
                        : Target::kColor};
}

void Sequence::WriteView(FrameId id, pb::View& out) const {
  const View view = At(id);
  out.set_seed(view.seed);
  out.set_tick(static_cast<int32_t>(view.tick));
  if (const std::optional<Camera> camera = CameraOf(id.camera_of))
    Write(*camera, out.mutable_camera());
  out.set_target(view.target == Target::kOneBit ? pb::ONE_BIT : pb::COLOR);
  out.set_name(listed_[ListedIndex(id.index)].name());
}

std::string Sequence::Name(int64_t index) const {
  const View view = At(index);
  const std::string& own = listed_[ListedIndex(index)].name();
  const bool named = !own.empty();
  std::string name;
  // A named view's name tells apart all that the view itself sets.
  if (view.target == Target::kOneBit && (!named || targets_[0] != pb::TARGET_UNSPECIFIED))
    name += "one-bit_";
  if (view.seed != 0 && (!named || seeds_.is_set())) absl::StrAppend(&name, "seed", view.seed, "_");
  if (named) absl::StrAppend(&name, own, "_");
  if (script_) return absl::StrCat(name, "frame", absl::Dec(MomentOf(index), absl::kZeroPad4));
  if (!named || ticks_.is_set()) absl::StrAppend(&name, "tick", view.tick, "_");
  if (const std::optional<Camera> camera = CameraOf(index); camera && (!named || cameras_.is_set()))
    absl::StrAppend(&name, "x", Decimal(camera->x), "_y", Decimal(camera->y), "_");
  name.pop_back();
  return name;
}

int64_t Sequence::SeedChanges() const {
  int64_t changes = 1;
  for (size_t i = 1; i < listed_.size(); ++i) changes += listed_[i].seed() != listed_[i - 1].seed();
  return std::ssize(targets_) * (seeds_.is_set() ? seeds_.size() : changes);
}

}  // namespace frameproof
