#pragma once

#include "renderer/formats/tables/string_table.h"

namespace frameproof {

// Reads a JSON table as ReadStringTable describes it.
absl::StatusOr<StringTable> ReadJsonTable(absl::string_view file, bool by_columns);

}  // namespace frameproof
