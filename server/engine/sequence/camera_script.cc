#include "server/engine/sequence/camera_script.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "absl/numeric/int128.h"

namespace frameproof {
namespace {

using Message = pb::CameraScript;

constexpr int kMaxCounters = 64;

// way * curve(part / whole), rounded to nearest, with halves away from zero.
int64_t Eased(int64_t way, Message::Ease ease, absl::int128 part, absl::int128 whole) {
  const absl::int128 cube = whole * whole * whole;
  const absl::int128 done = ease == Message::IN       ? part * part * whole
                            : ease == Message::OUT    ? part * (2 * whole - part) * whole
                            : ease == Message::IN_OUT ? part * part * (3 * whole - 2 * part)
                                                      : part * whole * whole;
  const auto distance = static_cast<int64_t>((2 * done * std::abs(way) + cube) / (2 * cube));
  return way < 0 ? -distance : distance;
}

// The first of [begin, end) that passes the test, given that all later ones do; or else `end`.
template <typename Test>
int64_t FirstWhere(int64_t begin, int64_t end, Test test) {
  while (begin < end) {
    const int64_t middle = begin + (end - begin) / 2;
    test(middle) ? end = middle : begin = middle + 1;
  }
  return begin;
}

}  // namespace

absl::Status CameraScript::Apply(const Message::Step& step, Leg& leg) {
  if (step.has_to()) {
    ASSIGN_OR_RETURN(leg.camera, In("to", ReadPoint(step.to())));
  }
  if (step.has_tick()) leg.first_tick = step.tick();
  for (const auto& [name, value] : step.counters()) {
    leg.counters[std::ranges::lower_bound(counter_names_, name) - counter_names_.begin()] = value;
  }
  const auto is_news = [&](const auto& variable) {
    const auto& known = views_.back().variables();
    return !known.contains(variable.first) || known.at(variable.first) != variable.second ||
           std::ranges::binary_search(counter_names_, variable.first);
  };
  if (std::any_of(step.variables().begin(), step.variables().end(), is_news)) {
    pb::View view = views_.back();
    for (const auto& [name, value] : step.variables()) {
      if (std::ranges::binary_search(counter_names_, name))
        return InvalidField("variables", "\"", name, "\" is a counter too");
      (*view.mutable_variables())[name] = value;
    }
    RETURN_IF_ERROR(AtField(
        "variables",
        CheckRange("the bytes of every step's", bytes_ += static_cast<int64_t>(view.ByteSizeLong()),
                   0, limits::kFileBytes)));
    if (legs_.empty()) views_.clear();
    leg.view = views_.size();
    views_.push_back(std::move(view));
  }
  return CheckRange("tick", leg.first_tick, 0, limits::kTick);
}

absl::Status CameraScript::AddStep(const Message::Step& step, int64_t ticks_per_frame) {
  if (!Message::Ease_IsValid(step.ease()))
    return InvalidField("ease", "choose LINEAR, IN, OUT or IN_OUT");
  RETURN_IF_ERROR(CheckRange("frames", step.frames(), 0, limits::kFrames));
  RETURN_IF_ERROR(CheckRange("hold", step.hold(), 0, limits::kFrames));
  Leg leg = legs_.back();
  leg.ticks_per_frame = step.has_ticks_per_frame() ? step.ticks_per_frame() : ticks_per_frame;
  RETURN_IF_ERROR(CheckRange("ticks_per_frame", leg.ticks_per_frame, 0, limits::kTick));
  leg.first = size();
  leg.first_tick = TickAt(size() - 1) + leg.ticks_per_frame;
  leg.ease = step.ease();
  RETURN_IF_ERROR(Apply(step, leg));

  const Point way = leg.camera - legs_.back().camera;
  leg.moving = step.frames() > 0 ? step.frames() : std::max(std::abs(way.x), std::abs(way.y));
  leg.end = leg.first + std::max<int64_t>(leg.moving + step.hold(), 1);
  leg.moving = std::max<int64_t>(leg.moving, 1);
  RETURN_IF_ERROR(AtField("frames", CheckRange("those so far", leg.end, 0, limits::kFrames)));
  legs_.push_back(std::move(leg));
  return AtField("ticks_per_frame",
                 CheckRange("the last tick", TickAt(size() - 1), 0, limits::kTick));
}

// Within a leg a value never turns back, so its runs can be found by halving.
template <typename ValueAt>
int64_t CameraScript::RunStart(const Runs& runs, int64_t frame, ValueAt value_at) const {
  const auto value = value_at(frame);
  if (frame == 0 || value_at(frame - 1) != value) return frame;
  const Leg& leg = LegAt(frame);
  const int64_t start =
      FirstWhere(leg.first, frame, [&](int64_t at) { return value_at(at) == value; });
  const bool continues = start == leg.first && value_at(start - 1) == value;
  return continues ? runs.starts[&leg - legs_.data() - 1] : start;
}

template <typename ValueAt>
CameraScript::Runs CameraScript::FindRuns(ValueAt value_at) const {
  Runs runs;
  for (const Leg& leg : legs_) {
    runs.starts.push_back(RunStart(runs, leg.end - 1, value_at));
    if (runs.first_change || runs.starts.back() == 0) continue;
    const auto differs = [&](int64_t at) { return value_at(at) != value_at(0); };
    runs.first_change = differs(leg.first) ? leg.first : FirstWhere(leg.first, leg.end, differs);
  }
  return runs;
}

absl::StatusOr<CameraScript> CameraScript::Read(const Message& message, const pb::View& base) {
  RETURN_IF_ERROR(CheckRange("steps", message.steps_size(), 0, limits::kOperations));
  std::set<std::string> counters;
  for (const auto& counter : message.start().counters()) counters.insert(counter.first);
  for (const Message::Step& step : message.steps()) {
    for (const auto& counter : step.counters()) counters.insert(counter.first);
  }
  RETURN_IF_ERROR(
      AtField("steps", CheckRange("their counters", std::ssize(counters), 0, kMaxCounters)));

  CameraScript script;
  script.counter_names_ = {counters.begin(), counters.end()};
  pb::View& view = script.views_.emplace_back(base);
  // Each frame overrides these, but the scene must see that they have a value.
  for (const std::string& name : counters) (*view.mutable_variables())[name] = "0";
  Leg start{.camera = {base.camera().x(), base.camera().y()},
            .counters = std::vector<int64_t>(counters.size()),
            .first_tick = base.tick()};
  RETURN_IF_ERROR(In("start", script.Apply(message.start(), start)));
  script.legs_.push_back(std::move(start));
  for (int i = 0; i < message.steps_size(); ++i) {
    RETURN_IF_ERROR(
        In(Item("steps", i), script.AddStep(message.steps(i), message.ticks_per_frame())));
  }
  script.camera_runs_ = script.FindRuns([&](int64_t at) { return script.CameraAt(at); });
  script.tick_runs_ = script.FindRuns([&](int64_t at) { return script.TickAt(at); });
  return script;
}

const CameraScript::Leg& CameraScript::LegAt(int64_t frame) const {
  return *std::ranges::upper_bound(legs_, frame, {}, &Leg::end);
}

template <typename ValueOf>
int64_t CameraScript::Between(int64_t frame, ValueOf value_of) const {
  const Leg& leg = LegAt(frame);
  const int64_t moved = frame - leg.first + 1;
  if (moved >= leg.moving) return value_of(leg);
  const int64_t from = value_of(*(&leg - 1));
  return from + Eased(value_of(leg) - from, leg.ease, moved, leg.moving);
}

Point CameraScript::CameraAt(int64_t frame) const {
  return {Between(frame, [](const Leg& leg) { return leg.camera.x; }),
          Between(frame, [](const Leg& leg) { return leg.camera.y; })};
}

int64_t CameraScript::CounterAt(int64_t frame, size_t counter) const {
  return Between(frame, [&](const Leg& leg) { return leg.counters[counter]; });
}

int64_t CameraScript::TickAt(int64_t frame) const {
  const Leg& leg = LegAt(frame);
  return leg.first_tick + (frame - leg.first) * leg.ticks_per_frame;
}

bool CameraScript::IsSameMoment(int64_t a, int64_t b) const {
  if (TickAt(a) != TickAt(b) || ViewAt(a) != ViewAt(b)) return false;
  for (size_t i = 0; i < counter_names_.size(); ++i) {
    if (CounterAt(a, i) != CounterAt(b, i)) return false;
  }
  return true;
}

std::optional<int64_t> CameraScript::NearestOtherCamera(int64_t frame) const {
  const int64_t start = RunStart(camera_runs_, frame, [&](int64_t at) { return CameraAt(at); });
  return start > 0 ? start - 1 : camera_runs_.first_change;
}

std::optional<int64_t> CameraScript::NearestOtherTick(int64_t frame) const {
  const int64_t start = RunStart(tick_runs_, frame, [&](int64_t at) { return TickAt(at); });
  return start > 0 ? start - 1 : tick_runs_.first_change;
}

std::string CameraScript::PathOfView(size_t view) const {
  const auto leg = std::ranges::find(legs_, view, &Leg::view) - legs_.begin();
  return leg == 0 ? "frames.script.start" : Item("frames.script.steps", leg - 1);
}

}  // namespace frameproof
