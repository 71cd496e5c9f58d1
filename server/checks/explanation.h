#pragma once

#include <string>

#include "renderer/pixels/image.h"

namespace frameproof {

// Says in words how two images of one size differ at the `changed` pixels, of which there are some.
std::string Explain(const Image& before, const Image& after, const Bitmap& changed);

}  // namespace frameproof
