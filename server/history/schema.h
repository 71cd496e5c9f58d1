#pragma once

#include "server/history/database.h"

namespace frameproof {

// Gives an empty database the history's tables, or upgrades an older history in one transaction.
// Any other file is refused, and left alone.
absl::Status PrepareSchema(Database& database);

}  // namespace frameproof
