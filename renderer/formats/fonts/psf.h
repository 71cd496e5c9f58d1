#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/text/font.h"

// The Linux console's PC Screen Font, versions 1 and 2.
namespace frameproof {

bool IsPsf(absl::string_view file);

// Without a Unicode table, a glyph's number is its code point.
absl::StatusOr<Font> ReadPsf(absl::string_view file);

// An error if WritePsf2 would make a file past the limits on reading one.
absl::Status CheckFitsPsf2(const Font& font);

// PSF2 with a Unicode table, and every glyph in the font's common cell: see CellOf.
std::string WritePsf2(const Font& font);

}  // namespace frameproof
