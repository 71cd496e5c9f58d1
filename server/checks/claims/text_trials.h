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

// The trials of a claim's table, or one that sets nothing if it has no table. Errors start with
// the name of the field at fault.
absl::StatusOr<std::vector<Trial>> ReadTrials(const pb::TextFits& message, const FileReader& read,
                                              const Variables& variables);

}  // namespace frameproof
