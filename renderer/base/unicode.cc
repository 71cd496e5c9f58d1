#include "renderer/base/unicode.h"

#include <utf8proc.h>

#include <array>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace frameproof {

char32_t TakeCodePoint(absl::string_view& text) {
  utf8proc_int32_t code_point = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code_point);
  text.remove_prefix(length > 0 ? length : 1);
  return length > 0 ? static_cast<char32_t>(code_point) : kNotUtf8;
}

bool IsUtf8(absl::string_view text) {
  while (!text.empty()) {
    if (TakeCodePoint(text) == kNotUtf8) return false;
  }
  return true;
}

bool IsCodePoint(int64_t value) {
  return value >= 0 && value <= 0x10FFFF && utf8proc_codepoint_valid(static_cast<int32_t>(value));
}

size_t CountCodePoints(absl::string_view text) {
  size_t count = 0;
  for (; !text.empty(); ++count) TakeCodePoint(text);
  return count;
}

std::string ToUtf8(char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<int32_t>(code_point), bytes.data());
  return {bytes.begin(), bytes.begin() + length};
}

std::string CodePointName(char32_t code_point) {
  return absl::StrFormat("U+%04X", static_cast<uint32_t>(code_point));
}

bool IsBlank(char32_t code_point) {
  return utf8proc_category(static_cast<int32_t>(code_point)) == UTF8PROC_CATEGORY_ZS;
}

bool IsSpacingGraphic(char32_t code_point) {
  // The categories of letters, marks, numbers, punctuation and symbols come in that order.
  const utf8proc_category_t category = utf8proc_category(static_cast<int32_t>(code_point));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO &&
         category != UTF8PROC_CATEGORY_MN;
}

namespace {

std::string Mapped(absl::string_view name, int options) {
  utf8proc_uint8_t* folded = nullptr;
  const auto length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                   &folded, static_cast<utf8proc_option_t>(options));
  if (length < 0) return std::string(name);
  std::string result(folded, folded + length);
  std::free(folded);
  return result;
}

}  // namespace

std::string ComposedName(absl::string_view name) { return Mapped(name, UTF8PROC_COMPOSE); }

std::string FoldedName(absl::string_view name) {
  return Mapped(name, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}

absl::string_view WithoutByteOrderMark(absl::string_view file) {
  return absl::StripPrefix(file, "\xEF\xBB\xBF");
}

std::vector<absl::string_view> TextLines(absl::string_view file) {
  const char end = absl::StrContains(file, '\n') ? '\n' : '\r';
  std::vector<absl::string_view> lines = absl::StrSplit(WithoutByteOrderMark(file), end);
  for (absl::string_view& line : lines) line = absl::StripTrailingAsciiWhitespace(line);
  return lines;
}

}  // namespace frameproof
