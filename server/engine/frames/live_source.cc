#include "server/engine/frames/live_source.h"

#include "renderer/base/words.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/compare/difference.h"
#include "server/checks/compare/explanation.h"

namespace frameproof {
namespace {

// Frames that are asked for and not yet read. The game then never waits for its next line.
constexpr size_t kAskedAhead = 32;
// A longer move of a game's own camera is taken for a cut, with no view in common.
constexpr Coord kLongestFollow = 32 * Camera::kPixel;
// Long enough to show a wrong speed, and a prime, so that a world that snaps to a grid shows too.
constexpr Coord kStride = 13;

bool IsWithin(Camera move, Coord reach) {
  return std::abs(move.x) < reach && std::abs(move.y) < reach;
}

}  // namespace

PictureRequest LiveGame::RequestFor(int64_t index, std::optional<Camera> camera) const {
  const View view = sequence.At(index);
  const auto& variables = sequence.listed()[sequence.ListedIndex(index)].variables();
  PictureRequest request{view.seed, view.tick, {variables.begin(), variables.end()}, camera};
  for (size_t i = 0; i < sequence.counter_names().size(); ++i)
    request.variables[sequence.counter_names()[i]] = absl::StrCat(sequence.CounterAt(index, i));
  return request;
}

absl::StatusOr<std::unique_ptr<Game>> LiveSource::StartCopy() {
  ASSIGN_OR_RETURN(std::unique_ptr<Game> game, shared_.setup.start());
  if (!std::ranges::equal(game->layers(), shared_.layers, {}, {}, &LayerInfo::name))
    return Invalid("two copies of the game list different layers");
  game->Ask(shared_.FirstRequest());
  RETURN_IF_ERROR(ReceivePicture(*game, again_).status());
  RETURN_IF_ERROR(CheckSame(shared_.FirstRequest(), shared_.first_picture, again_));
  return game;
}

absl::Status LiveSource::BeginChunk(int64_t begin, int64_t end,
                                    const PartnerLister& list_partners) {
  if (!game_) {
    ASSIGN_OR_RETURN(game_, StartCopy());
  }
  current_ = begin;
  chunk_end_ = end;
  std::vector<FrameId> partners;
  for (int64_t index = begin; index < end; ++index) {
    Queue(FrameId::Shown(index), index);
    partners.clear();
    list_partners(index, partners);
    for (const FrameId partner : partners) Queue(partner, index);
  }
  // A frame that borrows the game's own camera from another must wait for that one.
  const Sequence& sequence = shared_.sequence;
  const auto moment_of = [&](int64_t index) {
    const View view = sequence.At(index);
    return std::tuple(view.seed, view.tick, sequence.ListedIndex(index));
  };
  const auto moment = [&](FrameId id) {
    if (!sequence.has_own_camera()) return moment_of(id.index);
    return std::tuple(std::max(moment_of(id.index), moment_of(id.camera_of)));
  };
  if (!std::ranges::is_sorted(queued_, {}, moment)) std::ranges::stable_sort(queued_, {}, moment);
  return absl::OkStatus();
}

void LiveSource::Queue(FrameId id, int64_t use) {
  if (shared_.sequence.has_own_camera() && !id.is_shown()) {
    for (const int64_t source : {id.camera_of, id.must_move ? id.index : id.camera_of}) {
      if (!own_cameras_.contains(source)) Queue(FrameId::Shown(source), use);
    }
  }
  Kept& kept = kept_[id];
  kept.last_use = std::max(kept.last_use, use);
  if (!kept.frame && !std::exchange(kept.is_queued, true)) queued_.push_back(id);
}

void LiveSource::BeginFrame(int64_t index) {
  current_ = index;
  while (!expiring_.empty() && expiring_.begin()->first < index) {
    auto entry = expiring_.extract(expiring_.begin());
    const auto kept = kept_.find(entry.mapped());
    if (kept->second.last_use >= index) {
      entry.key() = kept->second.last_use;
      expiring_.insert(std::move(entry));
    } else {
      spare_.push_back(std::move(kept->second.frame));
      kept_.erase(kept);
    }
  }
}

// Unset while it waits to hear the game's own camera.
std::optional<PictureRequest> LiveSource::RequestFor(FrameId id) const {
  const Sequence& sequence = shared_.sequence;
  if (!sequence.has_own_camera() || id.is_shown())
    return shared_.RequestFor(id.index, sequence.CameraOf(id.camera_of));
  const auto borrowed = own_cameras_.find(id.camera_of);
  const auto own = id.must_move ? own_cameras_.find(id.index) : borrowed;
  if (borrowed == own_cameras_.end() || own == own_cameras_.end()) return std::nullopt;
  const Camera move = borrowed->second - own->second;
  if (id.strides) {
    const auto towards = [](Coord part) { return part < 0 ? -kStride : part > 0 ? kStride : 0; };
    const Point stride =
        move == Camera{} ? Point{kStride, 0} : Point{towards(move.x), towards(move.y)};
    return shared_.RequestFor(id.index, own->second + Camera::At(stride));
  }
  const bool suits = !id.must_move || (move != Camera{} && IsWithin(move, kLongestFollow));
  return shared_.RequestFor(id.index, suits ? borrowed->second : own->second + Camera::At({1, 0}));
}

void LiveSource::AskWithLayers(PictureRequest request) {
  game_->Ask(request);
  for (int layer = lowest_layer_; layer < std::ssize(shared_.layers); ++layer) {
    request.layer = layer;
    for (const Color ground : {kBlack, kWhite}) {
      request.ground = ground;
      game_->Ask(request);
    }
  }
}

void LiveSource::AskAhead() {
  // Lines go out in batches, so that the game is woken less often.
  if (asked_.size() > kAskedAhead / 2) return;
  for (; !queued_.empty() && asked_.size() < kAskedAhead; queued_.pop_front()) {
    std::optional<PictureRequest> request = RequestFor(queued_.front());
    if (!request) return;
    AskWithLayers(*request);
    asked_.push_back({queued_.front(), *std::move(request)});
  }
}

absl::StatusOr<Camera> LiveSource::ReceivePicture(Game& game, Image& out) const {
  ASSIGN_OR_RETURN(const Camera used, game.Receive(out));
  if (out.size() == shared_.first_picture.size()) return used;
  return Invalid("the game drew a picture of ", Spelled(out.size()), ", and its first was ",
                 Spelled(shared_.first_picture.size()));
}

absl::Status LiveSource::ReceiveWithLayers(int64_t index, const PictureRequest& request,
                                           StoredFrame& out) {
  ASSIGN_OR_RETURN(const Camera used, ReceivePicture(*game_, out.picture));
  // A game may report a camera after rounding it. One that is further off has been clamped.
  const bool as_asked = request.camera && IsWithin(used - *request.camera, Camera::kPixel);
  out.seen_from = as_asked ? *request.camera : used;
  out.seen = shared_.sequence.At(index);
  out.seen.camera = out.seen_from.floor();
  if (out.picture.format() == Image::Format::kOneBit) out.seen.target = Target::kOneBit;
  RETURN_IF_ERROR(
      At(absl::StrCat("the game's frame at tick ", request.tick), CheckNotClear(out.picture)));
  for (int layer = lowest_layer_; layer < std::ssize(shared_.layers); ++layer) {
    RETURN_IF_ERROR(ReceivePicture(*game_, out.outputs[layer].over_black).status());
    RETURN_IF_ERROR(ReceivePicture(*game_, out.outputs[layer].over_white).status());
    out.LayerIsLoaded(layer, out.picture.bounds());
  }
  return absl::OkStatus();
}

bool LiveSource::NeedsGround(StoredFrame& frame) const {
  for (int layer = lowest_layer_; lowest_layer_ > 0 && layer < std::ssize(shared_.layers);
       ++layer) {
    if (frame.NeedsGround(layer)) return true;
  }
  return false;
}

absl::Status LiveSource::AskAgainWithAllLayers(FrameId received) {
  std::vector<FrameId> again = {received};
  for (const Asked& asked : std::exchange(asked_, {})) {
    RETURN_IF_ERROR(ReceiveWithLayers(asked.id.index, asked.request, *spare_.back()));
    again.push_back(asked.id);
  }
  queued_.insert(queued_.begin(), again.begin(), again.end());
  lowest_layer_ = 0;
  return absl::OkStatus();
}

absl::Status LiveSource::ReceiveNext() {
  if (asked_.empty())
    return absl::InternalError("a frame waits for a camera that was never asked for");
  const Asked asked = std::move(asked_.front());
  asked_.pop_front();
  if (spare_.empty()) spare_.push_back(std::make_unique<StoredFrame>(shared_.layers));
  RETURN_IF_ERROR(ReceiveWithLayers(asked.id.index, asked.request, *spare_.back()));
  if (NeedsGround(*spare_.back())) return AskAgainWithAllLayers(asked.id);
  Kept& kept = kept_[asked.id];
  kept.frame = std::move(spare_.back());
  spare_.pop_back();
  kept.is_queued = false;
  expiring_.emplace(kept.last_use, asked.id);
  if (!asked.request.camera) own_cameras_[asked.id.index] = kept.frame->seen_from;
  const bool is_last = asked.id.index + 1 == chunk_end_;
  if (asked.id.is_shown() &&
      (is_last || (shared_.setup.repeats_every_frame && asked.id.index >= current_)))
    Doubt(asked.id);
  return absl::OkStatus();
}

absl::Status LiveSource::ReceiveAllAsked() {
  while (!asked_.empty()) RETURN_IF_ERROR(ReceiveNext());
  return absl::OkStatus();
}

absl::StatusOr<Frame*> LiveSource::Get(FrameId id) {
  Queue(id, current_);
  const Kept& kept = kept_[id];
  while (!kept.frame) {
    AskAhead();
    RETURN_IF_ERROR(ReceiveNext());
  }
  return kept.frame.get();
}

absl::StatusOr<Frame*> LiveSource::GetVariant(int64_t index,
                                              const std::map<std::string, std::string>& values) {
  RETURN_IF_ERROR(ReceiveAllAsked());
  PictureRequest request = shared_.RequestFor(index, shared_.sequence.CameraOf(index));
  for (const auto& [name, value] : values) request.variables[name] = value;
  AskWithLayers(request);
  if (!variant_) variant_ = std::make_unique<StoredFrame>(shared_.layers);
  RETURN_IF_ERROR(ReceiveWithLayers(index, request, *variant_));
  return variant_.get();
}

void LiveSource::Doubt(FrameId id) {
  const auto kept = kept_.find(id);
  const std::optional<PictureRequest> request = RequestFor(id);
  if (kept == kept_.end() || !kept->second.frame || !request || doubted_.contains(id)) return;
  doubted_[id] = {*request, Enlarged(kept->second.frame->picture, 1)};
}

absl::Status LiveSource::EndChunk() {
  RETURN_IF_ERROR(ReceiveAllAsked());
  for (const FrameId id : std::exchange(queued_, {})) kept_.erase(id);
  std::erase_if(own_cameras_, [&](const auto& entry) { return entry.first + 2 < chunk_end_; });
  if (shared_.setup.repeats_every_frame && !witness_) {
    ASSIGN_OR_RETURN(witness_, StartCopy());
  }
  Game& game = witness_ ? *witness_ : *game_;
  std::map<FrameId, Doubted> doubted = std::exchange(doubted_, {});
  // Coming to a view by another way shows state that drawing changes, or that a reset misses.
  if (doubted.empty()) return absl::OkStatus();
  if (witness_) {
    // A copy with the same past would have the same stray state, so it takes a detour first.
    const Doubted& last = doubted.rbegin()->second;
    game.Ask(last.request);
    RETURN_IF_ERROR(ReceivePicture(game, again_).status());
    RETURN_IF_ERROR(CheckSame(last.request, last.picture, again_));
  }
  doubted.begin()->second.request.afresh = true;
  for (const auto& [id, first] : doubted) game.Ask(first.request);
  for (const auto& [id, first] : doubted) {
    RETURN_IF_ERROR(ReceivePicture(game, again_).status());
    RETURN_IF_ERROR(CheckSame(first.request, first.picture, again_));
  }
  return absl::OkStatus();
}

absl::Status LiveSource::CheckSame(const PictureRequest& request, const Image& first,
                                   const Image& second) {
  const Bitmap& changed = differ_.Compare(first, second);
  if (changed.Count() == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "the game is not deterministic: it drew two different pictures for tick ", request.tick,
      request.camera ? ", camera " + Spelled(*request.camera) : "", ", seed ", request.seed,
      ". They differ in ", Spelled(changed.SetBounds()), ": ",
      InWords(Explain(first, second, changed)),
      ". The usual causes are the real clock, random numbers that the seed doesn't set, state that "
      "`reset` misses or that drawing changes, and real input"));
}

}  // namespace frameproof
