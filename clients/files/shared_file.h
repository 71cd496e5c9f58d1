#pragma once

#include <functional>

#include "clients/files/file_system.h"

// Changes a file that other processes may be changing too, such as a golden. Each change holds a
// lock on the file's folder, is whole or not made, and outlasts a power cut once it has returned.
// Both return what `wanted` said.
namespace frameproof {

// Asked while the lock is held.
using Condition = std::function<absl::StatusOr<bool>()>;

absl::StatusOr<bool> WriteIf(FileSystem& disk, const fs::path& path, absl::string_view bytes,
                             const Condition& wanted);

// Folders that this empties go too, up to `top`.
absl::StatusOr<bool> RemoveIf(FileSystem& disk, const fs::path& path, const fs::path& top,
                              const Condition& wanted);

}  // namespace frameproof
