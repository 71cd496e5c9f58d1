#pragma once

#include <string>

#include "renderer/pixels/image.h"

namespace frameproof {

// The SHA-256 of the width and height, as big-endian 32-bit numbers, and then of A, R, G and B for
// each pixel in reading order. It has 64 lowercase hex digits.
std::string Digest(const Image& image);

// Both digests. If the images have one size, their first `equal_rows` are hashed only once.
std::pair<std::string, std::string> Digests(const Image& a, const Image& b, Coord equal_rows);

}  // namespace frameproof
