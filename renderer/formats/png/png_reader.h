#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "renderer/base/limits.h"
#include "renderer/base/status.h"
#include "renderer/pixels/image.h"

namespace frameproof {

// What to do with a file that an Image can't hold whole.
enum class Fidelity : uint8_t {
  // Refuse it. For frames, where a lost difference would be a false pass.
  kExact,
  // Round 16-bit samples, and take an animation's first picture. For assets.
  kNearest,
};

inline absl::Status FollowedByAnother() {
  return Invalid("another picture follows this one, and would go unchecked; save one to a file");
}

// Samples are taken as they are: gamma and colour profiles are ignored. On failure `out` is
// unspecified.
absl::Status ReadPng(absl::string_view file, Fidelity fidelity, Image& out,
                     Coord longest_side = limits::kImageSide);

// ReadPng in two steps. The first finds any fault in the file, and may show that two files have the
// same pixels; then the second can be skipped.
class PngReader {
 public:
  // It borrows `out`, which has its size from here on, and its pixels after Finish.
  absl::Status Start(absl::string_view file, Fidelity fidelity, Image& out,
                     Coord longest_side = limits::kImageSide);
  // Between the steps. False proves nothing.
  bool HasSamplesOf(const PngReader& other) const;
  void Finish();

 private:
  // Null unless there is more to do.
  Image* out_ = nullptr;
  // Still filtered, in the image's own storage.
  Rows<uint8_t> rows_;
  int channels_ = 0;
};

// The same as ReadPng, without the fast path for common kinds of file. Tests hold that path to this
// one.
absl::Status ReadPngWithLibpng(absl::string_view file, Fidelity fidelity, Image& out);

}  // namespace frameproof
