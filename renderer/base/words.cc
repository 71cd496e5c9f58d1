#include "renderer/base/words.h"

#include <span>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "renderer/base/status.h"
#include "renderer/base/unicode.h"

namespace frameproof {

std::string Grouped(int64_t number) {
  std::string digits = absl::StrCat(number);
  for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3) digits.insert(at, ",");
  return digits;
}

std::string Counted(int64_t count, absl::string_view noun) {
  return absl::StrCat(Grouped(count), " ", noun, count == 1 ? "" : "s");
}

std::string Quoted(absl::string_view name) { return absl::StrCat("\"", name, "\""); }

absl::Status UnknownName(absl::string_view what, absl::string_view name,
                         const std::vector<std::string>& known) {
  constexpr size_t kMostListed = 20;
  const auto listed = std::span(known).first(std::min(known.size(), kMostListed));
  return Invalid("there is no ", what, " \"", name, "\"", known.empty() ? "" : "; choose from ",
                 absl::StrJoin(listed, ", "), known.size() > kMostListed ? " and more" : "");
}

std::string Printable(absl::string_view text) {
  std::string out;
  while (!text.empty()) {
    const absl::string_view start = text;
    const char32_t character = TakeCodePoint(text);
    const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool unfit =
        control || character == kNotUtf8 || character == 0xFFFE || character == 0xFFFF;
    for (const char byte : start.substr(0, start.size() - text.size())) {
      if (unfit) {
        absl::StrAppendFormat(&out, "\\x%02X", static_cast<uint8_t>(byte));
      } else {
        out += byte;
      }
    }
  }
  return out;
}

}  // namespace frameproof
