#pragma once

#include <array>
#include <optional>
#include <string>

namespace frameproof {

// The character that each byte stands for in an 8-bit encoding, or kNotUtf8 where there is none.
using CodePage = std::array<char32_t, 256>;

// Takes iconv's names, such as "ISO-8859-2" and "CP1252". Nothing if the system doesn't know it.
std::optional<CodePage> FindCodePage(const std::string& name);

}  // namespace frameproof
