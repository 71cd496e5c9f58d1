#pragma once

#include <string>

#include "renderer/pixels/image.h"

namespace frameproof {

// The SHA-256 of the width and height, as big-endian 32-bit numbers, and then of A, R, G and B for
// each pixel in reading order. It has 64 lowercase hex digits.
std::string Digest(const Image& image);

}  // namespace frameproof
