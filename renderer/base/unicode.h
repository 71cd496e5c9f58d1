#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace frameproof {

inline constexpr char32_t kNotUtf8 = 0xFFFFFFFF;

// Removes the first character of `text`, which must not be empty, and returns it. A byte that
// starts no character is removed alone, and gives kNotUtf8.
char32_t TakeCodePoint(absl::string_view& text);

bool IsUtf8(absl::string_view text);
bool IsCodePoint(int64_t value);
size_t CountCodePoints(absl::string_view text);
std::string ToUtf8(char32_t code_point);

// "U+00E9".
std::string CodePointName(char32_t code_point);

// Whether a font is right to leave the character without ink.
bool IsBlank(char32_t code_point);
// Whether every font shows it by itself: it is no space, control, format character or accent.
bool IsSpacingGraphic(char32_t code_point);

// With each accent joined to its letter. macOS may store them apart.
std::string ComposedName(absl::string_view name);
// A spelling in which names that a file system may take for one are equal.
std::string FoldedName(absl::string_view name);

absl::string_view WithoutByteOrderMark(absl::string_view file);

// The lines of a text file, without a byte order mark, line ends or trailing blanks. In a file
// with no LF, they end in CR.
std::vector<absl::string_view> TextLines(absl::string_view file);

}  // namespace frameproof
