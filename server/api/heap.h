#pragma once

#include <cstdint>

#include "absl/status/status.h"

// The process's memory, and its limit. Past the limit, memory for pixels is refused with
// std::bad_alloc; whatever else grows with a request asks CheckRoom first.
namespace frameproof::heap {

// Adds to Used(), or takes from it if negative. The daemon's `new` and `delete` call this (see
// server/counting_new.cc). In a program where nothing does, Used() stays 0.
void Count(int64_t bytes);

void SetLimit(int64_t bytes);
int64_t Limit();
int64_t Used();

// ResourceExhausted, unless `bytes` more would fit.
absl::Status CheckRoom(int64_t bytes);

}  // namespace frameproof::heap
