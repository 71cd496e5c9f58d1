#pragma once

#include "renderer/formats/tables/string_table.h"

namespace frameproof {

// Gives the columns and the rows.
absl::StatusOr<StringTable> ReadJsonTable(absl::string_view file);

}  // namespace frameproof
