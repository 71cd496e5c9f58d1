#pragma once

#include <string>
#include "absl/strings/string_view.h"

namespace frameproof {

// Quotes `word`, if it needs that, to be one word of a shell command.
std::string ShellWord(absl::string_view word);

}  // namespace frameproof
