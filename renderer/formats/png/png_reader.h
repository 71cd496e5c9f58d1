#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "renderer/base/file_reader.h"
#include "renderer/pixels/image.h"

namespace frameproof {

// What to do with a file that an Image can't hold whole.
enum class Fidelity : uint8_t {
  // Refuse it. For frames, where a lost difference would be a false pass.
  kExact,
  // Round 16-bit samples, and take an animation's first picture. For assets.
  kNearest,
};

// Samples are taken as they are: gamma and colour profiles are ignored. On failure `out` is
// unspecified.
absl::Status ReadPng(absl::string_view file, Fidelity fidelity, Image& out);

// An asset's colours. Errors name the file.
absl::StatusOr<Surface<Color>> LoadPicture(const std::string& name, const FileReader& read);

// The same as ReadPng, without the fast path for common kinds of file. Tests hold that path to this
// one.
absl::Status ReadPngWithLibpng(absl::string_view file, Fidelity fidelity, Image& out);

}  // namespace frameproof
