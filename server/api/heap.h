#pragma once

#include <cstdint>
#include <functional>

#include "absl/status/status.h"

// The process's memory, and its limit. Whatever grows with a request asks CheckRoom first, or keeps
// to the limit through renderer/base/room.h.
namespace frameproof::heap {

// Adds to Used() and to this thread's MemoryAccount, or takes from them if negative. The daemon's
// `new` and `delete` call this (see server/counting_new.cc). Where nothing does, Used() stays 0.
void Count(int64_t bytes);

// Nothing is refused before `empty_caches` has been tried, on the thread that wants the room.
void SetLimit(int64_t bytes, std::function<void()> empty_caches);
int64_t Limit();
int64_t Used();

// ResourceExhausted, unless `bytes` more would fit.
absl::Status CheckRoom(int64_t bytes);

// Whether a request that was refused on reaching this much had nearly all the room to itself, so
// that waiting for others to finish wouldn't help.
inline bool IsTooMuchForOne(int64_t bytes) { return bytes > Limit() / 8 * 7; }

// Gives the allocator's free pages back to the system, if Used() has fallen by at least `fall`
// from its peak since the last time.
void ReturnFreed(int64_t fall);

}  // namespace frameproof::heap
