#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace frameproof {

// The character that each code of an encoding stands for, or kNotUtf8 where there is none.
using CodePage = std::vector<char32_t>;

// Takes iconv's names of 8-bit encodings, such as "CP1252". Nothing if the system doesn't know it.
std::optional<CodePage> FindCodePage(const std::string& name);

// Takes the registry and the encoding of an X11 font, such as "ISO8859-2", however they are
// punctuated. The page is empty if its codes are to be used as they are.
std::optional<CodePage> FindX11CodePage(absl::string_view charset);

}  // namespace frameproof
