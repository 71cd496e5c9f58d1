#pragma once

#include <cstdint>

#include "absl/status/status.h"

// The process's memory, as `new` hands it out. Linking this replaces that operator with one that
// counts. Past the limit, memory for pixels is refused with std::bad_alloc; whatever else grows
// with a request asks CheckRoom first.
namespace frameproof::heap {

void SetLimit(int64_t bytes);
int64_t Limit();
int64_t Used();

// ResourceExhausted, unless `bytes` more would fit.
absl::Status CheckRoom(int64_t bytes);

}  // namespace frameproof::heap
