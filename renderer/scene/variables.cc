#include "renderer/scene/variables.h"

#include "renderer/scene/assets.h"

namespace frameproof {
namespace {

struct BuiltIn {
  absl::string_view name;
  bool needs_world;
  int64_t (*count)(const FrameState&);
};

constexpr BuiltIn kBuiltIns[] = {
    {"tick", false, [](const FrameState& state) { return state.view.tick; }},
    {"seed", false, [](const FrameState& state) { return int64_t{state.view.seed}; }},
    {"camera_x", false, [](const FrameState& state) { return state.view.camera.x; }},
    {"camera_y", false, [](const FrameState& state) { return state.view.camera.y; }},
    {"water", true,
     [](const FrameState& state) { return state.valley->WaterCount(state.view.tick); }},
    {"population", true, [](const FrameState& state) { return state.valley->Population(); }},
};

}  // namespace

Variables::Variables(const Given& defaults, bool has_world) : has_world_(has_world) {
  for (const auto& entry : defaults) {
    const size_t number = Number(entry.first);
    defaults_[number] = entry.second;
  }
}

size_t Variables::Number(const std::string& name) {
  const auto [entry, is_new] = numbers_.emplace(name, numbers_.size());
  if (is_new) {
    defaults_.emplace_back();
    const auto* built_in = std::ranges::find(kBuiltIns, name, &BuiltIn::name);
    const bool known = built_in != std::end(kBuiltIns) && (has_world_ || !built_in->needs_world);
    counters_.push_back(known ? built_in->count : nullptr);
  }
  return entry->second;
}

absl::StatusOr<size_t> Variables::Find(const std::string& name) const {
  const auto found = numbers_.find(name);
  if (found == numbers_.end()) return UnknownName("variable", name, KeysOf(numbers_));
  return found->second;
}

absl::StatusOr<Variables::Values> Variables::Bind(const Given& given) const {
  Values values = defaults_;
  for (const auto& [name, value] : std::map(given.begin(), given.end())) {
    ASSIGN_OR_RETURN(const size_t number, Find(name));
    RETURN_IF_ERROR(CheckRange("a value's length", std::ssize(value), 0, limits::kTextBytes));
    values[number] = value;
  }
  for (const auto& [name, number] : numbers_) {
    if (values[number] || counters_[number] != nullptr) continue;
    return Invalid("the scene's text shows {", name, "}, which has no value");
  }
  return values;
}

void Variables::Evaluate(const Values& values, FrameState& state) const {
  state.values.resize(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    if (const std::optional<std::string>& value = values[i]) {
      state.values[i] = *value;
    } else {
      state.values[i].clear();
      absl::StrAppend(&state.values[i], counters_[i](state));
    }
  }
  for (const Override& given : state.view.overrides) state.values[given.variable] = given.value;
}

}  // namespace frameproof
