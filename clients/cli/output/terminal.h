#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace frameproof {

// Each writes one line. Control characters in it are spelled out, so users' text stays text.
void PrintLine(absl::string_view line);
void PrintProblem(absl::string_view line);

template <typename... Parts>
void Print(const Parts&... parts) {
  PrintLine(absl::StrCat(parts...));
}

// To standard output, as it is.
void PrintRaw(absl::string_view text);

bool StdoutIsTerminal();

}  // namespace frameproof
