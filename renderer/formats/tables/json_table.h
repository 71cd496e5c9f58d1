#pragma once

#include "renderer/formats/tables/string_table.h"

namespace frameproof {

// Reads a JSON table as ReadStringTable describes it. Sets only `columns` and `rows`.
absl::StatusOr<StringTable> ReadJsonTable(absl::string_view file);

}  // namespace frameproof
