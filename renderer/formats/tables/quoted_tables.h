#pragma once

#include "renderer/formats/tables/string_table.h"

// Tables made of quoted strings with C's escapes. Each has the columns "key" and "text".
namespace frameproof {

// Gettext's. It has a row for each plural form, and has the original string wherever the game would
// show that: where the translation is empty or fuzzy.
absl::StatusOr<StringTable> ReadPoTable(absl::string_view file);

// The Playdate's and Apple's: "key" = "text".
absl::StatusOr<StringTable> ReadStringsTable(absl::string_view file);

}  // namespace frameproof
