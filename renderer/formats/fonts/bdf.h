#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

// Readies a BDF font for FreeType, which would fill in a damaged bitmap without a word.
namespace frameproof {

bool IsBdf(absl::string_view file);

// The font with plain line ends, and with what generators leave out; or an error that starts with
// "name:line: " if it is cut short or a glyph's rows don't match its box.
absl::StatusOr<std::string> CheckedBdf(absl::string_view name, absl::string_view file);

}  // namespace frameproof
