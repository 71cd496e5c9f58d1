#pragma once

#include <functional>
#include <span>
#include <string>

#include "server/engine/jobs/file_source.h"
#include "server/engine/tasks/lru_cache.h"

namespace frameproof {

// Clients' files, by the hash of their content. It is only a cache, and never opens a path.
class ContentStore {
 public:
  // Takes each file's bytes in turn.
  using Receive = std::function<absl::Status(std::string bytes)>;
  // Gets the files with these hashes from the client, in order.
  using Fetch =
      std::function<absl::Status(std::span<const std::string> hashes, const Receive& receive)>;

  explicit ContentStore(int64_t capacity) : cache_(capacity) {}

  // The source for one call, which must not outlive the store. Without `fetch`, missing content is
  // a FailedPrecondition that lists the hashes.
  FileSource ForCall(Fetch fetch = nullptr);

  int64_t cached_bytes() { return cache_.used(); }
  void ClearCache() { cache_.Clear(); }

 private:
  absl::StatusOr<OpenFiles> Open(std::span<const pb::File* const> files, const Fetch& fetch);

  LruCache<const std::string> cache_;
};

}  // namespace frameproof
