#pragma once

#include "absl/strings/string_view.h"
#include "server/messages/field_lines.h"

// Where things are in a file in text format. Lines count from 1.
namespace frameproof {

// Requires a file that parses.
FieldLines TextFieldLines(absl::string_view text);

// The line of the last token before a place, as the parser gives one: counting from 0.
int LineOfTokenBefore(absl::string_view text, int line, int column);

}  // namespace frameproof
