#include "renderer/formats/maps/document.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "renderer/formats/maps/json_document.h"

namespace frameproof::tiled {

absl::string_view Content(absl::string_view file) {
  return absl::StripLeadingAsciiWhitespace(absl::StripPrefix(file, "\xEF\xBB\xBF"));
}

absl::StatusOr<Document> LoadDocument(const std::string& name, const char* kind,
                                      const FileReader& read) {
  ASSIGN_OR_RETURN(const Bytes file, read(name));
  auto document = std::make_unique<pugi::xml_document>();
  if (absl::StartsWith(Content(*file), "{")) {
    RETURN_IF_ERROR(At(name, TranslateJson(*file, kind, *document)));
  } else if (const pugi::xml_parse_result result =
                 document->load_buffer(file->data(), file->size());
             !result) {
    return Invalid(name, ": bad XML at byte ", result.offset, ": ", result.description());
  }
  if (document->document_element() != document->child(kind)) {
    return Invalid(name, ": this is not a Tiled ", kind);
  }
  return document;
}

absl::string_view Attributes::Text(const char* name) const {
  return node_.attribute(name).as_string(defaults_.attribute(name).value());
}

double Attributes::Real(const char* name, std::optional<double> fallback, int64_t low,
                        int64_t high) {
  const absl::string_view text = Text(name);
  if (text.empty() && fallback) return *fallback;
  double value = 0;
  if (absl::SimpleAtod(text, &value) && value >= static_cast<double>(low) &&
      value <= static_cast<double>(high)) {
    return value;
  }
  status_.Update(text.empty()
                     ? Invalid(name, " is missing")
                     : Invalid(name, ": \"", text, "\" is not a number from ", low, " to ", high));
  return static_cast<double>(low);
}

int64_t Attributes::Integer(const char* name, std::optional<int64_t> fallback, int64_t low,
                            int64_t high) {
  if (Text(name).empty() && fallback) return *fallback;
  const double value = Real(name, std::nullopt, low, high);
  if (value != std::floor(value)) {
    status_.Update(Invalid(name, ": \"", Text(name), "\" is not a whole number"));
  }
  return static_cast<int64_t>(value);
}

std::optional<Color> Attributes::HexColor(const char* name) {
  if (Text(name).empty()) return std::nullopt;
  std::string digits(absl::StripPrefix(Text(name), "#"));
  // Tiled puts alpha first.
  if (digits.size() == 8) std::ranges::rotate(digits, digits.begin() + 2);
  const std::optional<Color> color = ParseHexColor(digits);
  if (!color) status_.Update(Invalid(name, ": \"", Text(name), "\" is not #RRGGBB or #AARRGGBB"));
  return color;
}

int Attributes::Choice(const char* name, std::initializer_list<absl::string_view> choices) {
  const absl::string_view text = Text(name);
  if (text.empty()) return 0;
  const auto* const found = std::ranges::find(choices, text);
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  status_.Update(
      Invalid(name, " \"", text, "\" is not supported; use ", absl::StrJoin(choices, " or ")));
  return 0;
}

}  // namespace frameproof::tiled
