#pragma once

#include "server/history/database.h"

namespace frameproof {

// Where the history in `folder` has its database.
std::string HistoryFile(const std::string& folder);

// Gives 0 for an empty database, and refuses one that it doesn't know. Requires a transaction.
absl::StatusOr<int64_t> ReadVersion(Database& database);

// Gives an empty database the history's tables, or upgrades an older history in one transaction.
// Any other file is refused, and left alone.
absl::Status PrepareSchema(Database& database);

}  // namespace frameproof
