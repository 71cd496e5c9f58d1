#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace frameproof {

// Each appends a zlib stream. `level` is libdeflate's, from 1 to 12.
void AppendDeflatedQuickly(std::span<const uint8_t> data, std::string& out);
void AppendDeflated(std::span<const uint8_t> data, int level, std::string& out);

// Whether `stream` is one valid zlib stream of exactly out.size() bytes.
bool InflateExactly(absl::string_view stream, std::span<uint8_t> out);

// Whether `stream` is valid Zstandard of exactly out.size() bytes. Both decompress into `out`.
bool UnzstdExactly(absl::string_view stream, std::span<uint8_t> out);

inline constexpr absl::string_view kGzipSignature = "\x1F\x8B";

// The content of a gzip file, of one member or several. Refuses more than `limit` bytes of it.
absl::StatusOr<std::string> Gunzip(absl::string_view file, int64_t limit);

}  // namespace frameproof
