#include "renderer/text/text_template.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"

namespace frameproof {
namespace {

constexpr size_t kMaxWidth = 256;

absl::StatusOr<TextTemplate::Field> ParseField(absl::string_view inside) {
  auto [name, format] = std::pair<absl::string_view, absl::string_view>(
      absl::StrSplit(inside, absl::MaxSplits(':', 1)));
  TextTemplate::Field field{.name = std::string(name)};
  if (!format.empty() && absl::string_view("<>^0").find(format[0]) != absl::string_view::npos) {
    field.padding = format[0];
    format.remove_prefix(1);
  }
  const auto in_name = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
  if (name.empty() || !std::ranges::all_of(name, in_name) ||
      (!format.empty() && !absl::SimpleAtoi(format, &field.width)) || field.width > kMaxWidth) {
    return Invalid("{", inside,
                   "} is not a field such as {tick} or {water:>5}, with a width of at most ",
                   kMaxWidth, "; write {{ for a plain brace");
  }
  return field;
}

}  // namespace

absl::StatusOr<TextTemplate> TextTemplate::Parse(absl::string_view source) {
  TextTemplate result;
  while (!source.empty()) {
    if (absl::StartsWith(source, "{{") || absl::StartsWith(source, "}}")) {
      result.tail_ += source[0];
      source.remove_prefix(2);
    } else if (absl::ConsumePrefix(&source, "{")) {
      const size_t end = source.find('}');
      if (end == absl::string_view::npos) {
        return Invalid("a { is never closed; write {{ for a plain brace");
      }
      ASSIGN_OR_RETURN(Field field, ParseField(source.substr(0, end)));
      field.before = std::exchange(result.tail_, {});
      result.fields_.push_back(std::move(field));
      source.remove_prefix(end + 1);
    } else {
      result.tail_ += source[0];
      source.remove_prefix(1);
    }
  }
  return result;
}

TextTemplate TextTemplate::Literal(absl::string_view text) {
  TextTemplate result;
  result.tail_ = std::string(text);
  return result;
}

void TextTemplate::Append(const Field& field, absl::string_view value, std::string& out) {
  // The caller refuses text this long, so there is no need to finish it.
  if (std::ssize(out) > limits::kTextBytes) return;
  out += field.before;
  const size_t length = field.width > 0 ? CountCodePoints(value) : 0;
  const size_t spare = field.width - std::min(field.width, length);
  const size_t after = field.padding == '<' ? spare : field.padding == '^' ? (spare + 1) / 2 : 0;
  if (field.padding == '0' && absl::ConsumePrefix(&value, "-")) out += '-';
  out.append(spare - after, field.padding == '0' ? '0' : ' ');
  out.append(value.data(), value.size());
  out.append(after, ' ');
}

}  // namespace frameproof
