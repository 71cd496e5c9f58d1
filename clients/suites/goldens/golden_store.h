#pragma once

#include <string>

#include "clients/files/local_files.h"

// Changes goldens. Each change holds a lock on the golden's folder, so any number of processes
// may approve at once; and it is made only if the golden is still what the run saw. If it isn't,
// the error is Aborted.
namespace frameproof {

struct DigestedFrame {
  const Image& image;
  const std::string& digest;
};

// Returns whether it wrote: a golden with these pixels is left alone. `seen` is the digest of the
// golden that the frame failed against, or "" if there was none.
absl::StatusOr<bool> StoreGolden(const fs::path& path, const DigestedFrame& frame,
                                 const std::string& seen, bool dry_run);

enum class GoldenChange : uint8_t { kNone, kWritten, kRemoved };

// Likewise for a variant's golden, which is kept only while it differs from the shared one.
absl::StatusOr<GoldenChange> StoreVariantGolden(const fs::path& path, const DigestedFrame& frame,
                                                const std::string& seen, bool dry_run);

// Whether a variant's golden has the pixels of the shared one.
bool RepeatsShared(const fs::path& path);

// Returns whether there was one to remove. Folders that this empties go too, up to `top`.
absl::StatusOr<bool> RemoveGolden(const fs::path& path, const fs::path& top,
                                  const std::string& seen, bool dry_run);

}  // namespace frameproof
