#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

// Figures and names, as people read them.
namespace frameproof {

// "1,976".
std::string Grouped(int64_t number);
// "1 pixel", "1,976 pixels".
std::string Counted(int64_t count, absl::string_view noun);
std::string Quoted(absl::string_view name);

// The error for a name that isn't one of `known`. `what` is a noun, such as "layer".
absl::Status UnknownName(absl::string_view what, absl::string_view name,
                         const std::vector<std::string>& known);

// Spells control characters, and bytes that aren't UTF-8, as \xNN, so that they can't act on a
// terminal or break a report.
std::string Printable(absl::string_view text);

}  // namespace frameproof
