#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

// Where things are in a JSON file. Lines count from 1.
namespace frameproof {

struct JsonFault {
  int line;
  std::string message;
};

// Bad syntax, a key given twice, or nesting past the limit.
std::optional<JsonFault> FindJsonFault(absl::string_view json);

// The line of a field such as "layers[1].flip_x", in either spelling, or of its nearest ancestor.
int JsonLineOf(absl::string_view json, absl::string_view field);

}  // namespace frameproof
