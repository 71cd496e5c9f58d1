// Which frames of a sequence are compared with which.

#include <map>
#include <numeric>
#include <tuple>

#include "server/engine/sequence/sequence.h"

namespace frameproof {
namespace {

// Equal only for views with equal variables and text.
std::string InputsKey(const pb::View& view) {
  std::string key;
  for (const auto& [name, value] : std::map(view.variables().begin(), view.variables().end())) {
    absl::StrAppend(&key, name.size(), ":", name, value.size(), ":", value);
  }
  for (const pb::Text& text : view.text())
    absl::StrAppend(&key, text.ByteSizeLong(), "=", text.SerializeAsString());
  return key;
}

// For each place in a list, the nearest earlier one of its group with another value, or -1. If a
// group starts with one value repeated, the repeats take the first place with another value.
// `order`, if given, says which places count as earlier.
template <typename GroupOf, typename ValueOf>
std::vector<int64_t> PartnersIn(int64_t count, GroupOf group_of, ValueOf value_of,
                                std::vector<int64_t> order = {}) {
  struct Group {
    int64_t last = -1;
    std::vector<int64_t> waiting;
  };
  std::map<decltype(group_of(0)), Group> groups;
  std::vector<int64_t> partners(count, -1);
  for (int64_t step = 0; step < count; ++step) {
    const int64_t place = order.empty() ? step : order[step];
    Group& group = groups[group_of(place)];
    const int64_t last = std::exchange(group.last, place);
    if (last < 0) continue;
    if (value_of(last) != value_of(place)) {
      partners[place] = last;
      for (const int64_t repeat : std::exchange(group.waiting, {})) partners[repeat] = place;
    } else if (partners[last] < 0) {
      group.waiting.push_back(last);
    } else {
      partners[place] = partners[last];
    }
  }
  return partners;
}

}  // namespace

void Sequence::FindTickNeighbors() {
  if (script_ || ticks_.step != 0 || moment_count() < 3) return;
  const auto all_but_tick = [&](int64_t moment) {
    const int64_t index = moment * cameras_.size();
    const View view = At(index);
    return std::tuple(view.target, view.seed, CameraOf(index),
                      InputsKey(listed_[ListedIndex(index)]));
  };
  std::map<decltype(all_but_tick(0)), std::multimap<int64_t, int64_t>> groups;
  for (int64_t moment = 0; moment < moment_count(); ++moment)
    groups[all_but_tick(moment)].emplace(TickOf(moment * cameras_.size()), moment);
  tick_neighbors_.resize(moment_count());
  for (const auto& [alike, by_tick] : groups) {
    for (const auto& [tick, moment] : by_tick) {
      const auto first = by_tick.lower_bound(tick);
      const auto next = by_tick.upper_bound(tick);
      if (first != by_tick.begin() && next != by_tick.end())
        tick_neighbors_[moment] = {std::prev(first)->second, next->second};
    }
  }
}

void Sequence::FindPartners() {
  FindTickNeighbors();
  if (script_ || has_own_camera_ || size() == 1) return;
  const auto one_group = [](int64_t /*place*/) { return 0; };
  const auto view_of = [&](int64_t moment) { return At(moment * cameras_.size()); };
  if (cameras_.is_set()) {
    camera_partners_ = PartnersIn(std::ssize(cameras_.list()), one_group,
                                  [&](int64_t place) { return cameras_[place]; });
  } else if (!ticks_.is_set()) {
    const auto all_but_camera = [&](int64_t moment) {
      const View view = view_of(moment);
      return std::tuple(view.target, view.seed, view.tick, InputsKey(listed_[moment]));
    };
    camera_partners_ = PartnersIn(moment_count(), all_but_camera,
                                  [&](int64_t moment) { return CameraOf(moment); });
  }
  if (ticks_.step != 0) return;
  const auto camera_and_world = [&](int64_t moment) {
    const View view = view_of(moment);
    return std::tuple(view.target, view.seed, CameraOf(moment * cameras_.size()));
  };
  const auto tick_of = [&](int64_t moment) { return view_of(moment).tick; };
  // Each tick is held to the one before it, however the frames are listed.
  std::vector<int64_t> by_tick(moment_count());
  std::iota(by_tick.begin(), by_tick.end(), 0);
  std::ranges::stable_sort(by_tick, {}, tick_of);
  tick_partners_ = PartnersIn(moment_count(), camera_and_world, tick_of, std::move(by_tick));
}

std::optional<FrameId> Sequence::AtMoment(int64_t index, int64_t moment) const {
  if (moment < 0) return std::nullopt;
  return FrameId::Shown(index - (MomentOf(index) - moment) * MomentStride());
}

std::optional<FrameId> Sequence::CameraPartner(int64_t index) const {
  if (!cameras_.is_set())
    return AtMoment(index, ticks_.is_set() ? -1 : camera_partners_[MomentOf(index)]);
  const int64_t place = index % cameras_.size();
  const int64_t partner =
      cameras_.list().empty() ? cameras_.Beside(place) : camera_partners_[place];
  if (partner < 0) return std::nullopt;
  return FrameId::Shown(index - place + partner);
}

std::optional<FrameId> Sequence::TickPartner(int64_t index) const {
  const int64_t moment = MomentOf(index);
  return AtMoment(index, ticks_.step != 0 ? moment - 1 : tick_partners_[moment]);
}

// A script may move the camera and the tick at once. The partner is then a frame that it doesn't
// show, with this frame's moment and the other's camera, or the other way round.
std::optional<FrameId> Sequence::ScriptPartner(int64_t index, Across across) const {
  const int64_t frame = MomentOf(index);
  const bool cameras = across == Across::kCameras;
  const std::optional<int64_t> near =
      cameras ? script_->NearestOtherCamera(frame) : script_->NearestOtherTick(frame);
  if (!near) return std::nullopt;
  const int64_t other = index - frame + *near;
  const bool is_shown =
      cameras ? script_->IsSameMoment(frame, *near) : CameraOf(index) == CameraOf(other);
  if (!is_shown) return cameras ? FrameId{index, other} : FrameId{other, index};
  // The next frame will take this one as its partner.
  if (other == index + 1) return std::nullopt;
  return FrameId::Shown(other);
}

// A game's own camera may move at any tick, so each partner is drawn specially. A game can only
// step forward, so the other tick is the next one where there is any.
std::optional<FrameId> Sequence::OwnCameraPartner(int64_t index, Across across) const {
  if (across == Across::kCameras) {
    return FrameId{.index = index, .camera_of = Previous(index).value_or(index), .must_move = true};
  }
  const bool has_next = index + 1 < size() && Previous(index + 1);
  for (const std::optional<int64_t> other :
       {has_next ? std::optional(index + 1) : std::nullopt, Previous(index)}) {
    if (other && TickOf(*other) != TickOf(index)) return FrameId{*other, index};
  }
  return std::nullopt;
}

std::optional<int64_t> Sequence::Previous(int64_t index) const {
  if (index == 0) return std::nullopt;
  const View view = At(index);
  const View before = At(index - 1);
  return view.seed == before.seed && view.target == before.target ? std::optional(index - 1)
                                                                  : std::nullopt;
}

bool Sequence::RepeatsPrevious(int64_t index) const {
  // Captured frames may differ in ways that their views don't give.
  if (is_captured_ || !Previous(index)) return false;
  if (TickOf(index) != TickOf(index - 1) || CameraOf(index) != CameraOf(index - 1)) return false;
  for (size_t counter = 0; counter < counter_names().size(); ++counter) {
    if (CounterAt(index, counter) != CounterAt(index - 1, counter)) return false;
  }
  return InputsKey(listed_[ListedIndex(index)]) == InputsKey(listed_[ListedIndex(index - 1)]);
}

std::optional<Neighbors> Sequence::NeighborsInTime(int64_t index) const {
  const int64_t stride = cameras_.size();
  const int64_t moment = MomentOf(index);
  if (!tick_neighbors_.empty()) {
    const auto [before, after] = tick_neighbors_[moment];
    if (before >= 0 && after >= 0)
      return Neighbors{AtMoment(index, before)->index, AtMoment(index, after)->index};
  }
  if (moment == 0 || moment + 1 == moment_count()) return std::nullopt;
  // Listed views may each have their own seed and target.
  const int64_t first = index - index % stride;
  if (!Previous(first) || !Previous(first + stride)) return std::nullopt;
  return Neighbors{index - stride, index + stride};
}

std::optional<FrameId> Sequence::Partner(int64_t index, Across across) const {
  if (across == Across::kSteps) {
    const std::optional<int64_t> previous = Previous(index);
    return previous ? std::optional(FrameId::Shown(*previous)) : std::nullopt;
  }
  if (has_own_camera_) return OwnCameraPartner(index, across);
  if (script_) return ScriptPartner(index, across);
  if (size() == 1) return std::nullopt;
  return across == Across::kCameras ? CameraPartner(index) : TickPartner(index);
}

}  // namespace frameproof
