#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "server/messages/field_lines.h"

// Where things are in a JSON file. Lines count from 1.
namespace frameproof {

struct JsonFault {
  int line;
  std::string message;
};

// Bad syntax, a key given twice, or nesting past the limit.
std::optional<JsonFault> FindJsonFault(absl::string_view json);

// Of as much of the file as comes before its first fault.
FieldLines JsonFieldLines(absl::string_view json);

}  // namespace frameproof
