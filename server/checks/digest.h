#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "renderer/pixels/image.h"

// Both give 64 lowercase hex digits.
namespace frameproof {

std::string Sha256(absl::string_view bytes);

inline bool IsSha256(absl::string_view text) {
  return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == absl::string_view::npos;
}

// The SHA-256 of the width and height, as big-endian 32-bit numbers, and then of A, R, G and B for
// each pixel in reading order.
std::string Digest(const Image& image);

}  // namespace frameproof
