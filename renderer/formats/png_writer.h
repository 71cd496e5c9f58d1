#pragma once

#include <string>

#include "renderer/formats/compression.h"
#include "renderer/pixels/image.h"

namespace frameproof {

// With kSmallest, the bytes depend only on the pixels, not on the image's format.
std::string WritePng(const Image& image, Effort effort);

}  // namespace frameproof
