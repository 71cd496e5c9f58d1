#pragma once

#include "renderer/formats/png/png_reader.h"

// The simple formats that engines and emulators save. The usual libraries fill in what a truncated
// file lacks, which could pass a wrong frame; these refuse it. On failure `out` is unspecified.
namespace frameproof {

inline absl::Status TooDeep() {
  return Invalid(
      "it has samples that 8 bits can't hold, so a difference could be lost; `frameproof convert` "
      "rounds them");
}

// Unlike Rgba, this keeps the colour of a clear pixel, for SettleAlpha.
constexpr Color Stored(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
  return alpha << 24 | red << 16 | green << 8 | blue;
}

// Turns stored pixels into colours. Writers such as SDL put alpha in a sample that the header calls
// padding, so undeclared alpha is kept too, unless all of it is 0.
absl::Status SettleAlpha(bool is_declared, Fidelity fidelity, Surface<Color>& colors);

// Of 1 to 32 bits a pixel: plain, with bit fields, or in runs.
absl::Status ReadBmp(absl::string_view file, Fidelity fidelity, Image& out);
// PBM, PGM, PPM and PAM, as text or binary.
absl::Status ReadNetpbm(absl::string_view file, Fidelity fidelity, Image& out);
absl::Status ReadQoi(absl::string_view file, Fidelity fidelity, Image& out);
// In grey or true colour, plain or in runs.
absl::Status ReadTga(absl::string_view file, Fidelity fidelity, Image& out);

}  // namespace frameproof
