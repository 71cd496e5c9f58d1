#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace frameproof {

struct StringTable {
  std::vector<std::string> columns;
  // A row may lack some cells, or stop short.
  std::vector<std::vector<std::optional<std::string>>> rows;
};

// Errors start with `name`. Reads CSV with a header row; or, if the name ends in .json, a list of
// objects, or an object whose keys become the column "key" and whose values are objects or strings
// (the column "text"). A `separator` of 0 is taken from the file.
absl::StatusOr<StringTable> ReadStringTable(absl::string_view name, absl::string_view file,
                                            char separator);

}  // namespace frameproof
