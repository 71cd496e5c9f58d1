#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace frameproof {

enum class Effort : uint8_t { kFastest, kSmallest };

// Appends a zlib stream.
void AppendDeflated(std::span<const uint8_t> data, Effort effort, std::string& out);

// About what AppendDeflated would give with kSmallest, in a small part of the time.
size_t RoughDeflatedSize(std::span<const uint8_t> data);

// Whether `stream` is one valid zlib stream of exactly out.size() bytes.
bool InflateExactly(absl::string_view stream, std::span<uint8_t> out);

// Whether `stream` is valid Zstandard of exactly out.size() bytes. Both decompress into `out`.
bool UnzstdExactly(absl::string_view stream, std::span<uint8_t> out);

inline constexpr absl::string_view kGzipSignature = "\x1F\x8B";

// The content of a gzip file, of one member or several. Refuses more than `limit` bytes of it.
absl::StatusOr<std::string> Gunzip(absl::string_view file, int64_t limit);

}  // namespace frameproof
