#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/map.h"
#include "renderer/scene/operation.h"

namespace frameproof {

// The values that a scene's text fields can show.
class Variables {
 public:
  using Given = google::protobuf::Map<std::string, std::string>;
  // Indexed by a variable's number. Those without a value come from the view or the world.
  using Values = std::vector<std::optional<std::string>>;

  Variables(const Given& defaults, bool has_world);

  // The variable's number. A new name gets the next one.
  size_t Number(const std::string& name);

  // Refuses a name that the scene doesn't know.
  absl::StatusOr<size_t> Find(const std::string& name) const;

  // Refuses a name that the scene doesn't know, and a variable that is left without a value.
  absl::StatusOr<Values> Bind(const Given& given) const;

  // Sets state.values.
  void Evaluate(const Values& values, FrameState& state) const;

 private:
  using Counter = int64_t (*)(const FrameState&);

  bool has_world_;
  std::map<std::string, size_t> numbers_;
  Values defaults_;
  std::vector<Counter> counters_;
};

}  // namespace frameproof
