#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "absl/strings/string_view.h"

namespace frameproof {

enum class Effort : uint8_t { kFastest, kSmallest };

// Appends a zlib stream.
void AppendDeflated(std::span<const uint8_t> data, Effort effort, std::string& out);

// Whether `stream` is one valid zlib stream of exactly out.size() bytes.
bool InflateExactly(absl::string_view stream, std::span<uint8_t> out);

}  // namespace frameproof
