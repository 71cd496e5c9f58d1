#pragma once

#include <string>

#include "renderer/formats/binary/compression.h"
#include "renderer/formats/png/png_chunks.h"
#include "renderer/pixels/image.h"

namespace frameproof {

// kSmall takes about ten times as long, and is for files that are kept.
enum class Effort : uint8_t { kFastest, kSmall };

// With kSmall, the bytes depend only on the pixels, not on the image's format.
std::string WritePng(const Image& image, Effort effort);

// The signature and the IHDR chunk.
std::string StartPng(Size size, int depth, PngColorType type);

// Appends what the IDAT chunk holds for an image of any format, as 8-bit RGBA.
void AppendRgbaData(const Image& image, Effort effort, std::string& out);

}  // namespace frameproof
