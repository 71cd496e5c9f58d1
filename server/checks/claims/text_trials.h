#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/checks.pb.h"
#include "renderer/base/file_reader.h"
#include "renderer/scene/variables.h"
#include "server/checks/frame.h"

namespace frameproof {

// One set of strings to try.
struct Trial {
  std::string label;
  std::vector<Override> values;
};

// The frame as it is. With a table it is tried too, since the frame shows it.
const Trial& OwnText();

// How a table's columns find the variables that they set.
struct VariableFinder {
  std::function<absl::StatusOr<size_t>(const std::string& name)> find;
  // It refuses the names that are no variable's. Otherwise a key column is never taken for one.
  bool knows_names = false;
};

// The trials of a claim's table, or one that sets nothing if it has no table. Errors start with
// the name of the field at fault.
absl::StatusOr<std::vector<Trial>> ReadTrials(const pb::TextFits& message, const FileReader& read,
                                              const VariableFinder& variables);

// Gives the `trouble` with the first of the trials that failed, and names the others.
std::string ListFailures(std::span<const Trial* const> failed, absl::string_view trouble);

// By how much `taken` leaves `limit`, as in "3 pixels across".
std::string Overflow(const Rect& taken, const Rect& limit);

}  // namespace frameproof
