#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace frameproof {

// Text with fields: {name}, or {name:>6}, {name:<6}, {name:^6} and {name:06} to pad the value to
// six characters. {{ and }} are plain braces.
class TextTemplate {
 public:
  struct Field {
    // The plain text before it.
    std::string before;
    std::string name;
    // One of < > ^ 0.
    char padding = '>';
    size_t width = 0;
  };

  static absl::StatusOr<TextTemplate> Parse(absl::string_view source);
  static TextTemplate Literal(absl::string_view text);

  const std::vector<Field>& fields() const { return fields_; }

  // Replaces `out`, taking field i's value from value_of(i). A value is never read as a template.
  template <typename ValueOf>
  void Fill(ValueOf value_of, std::string& out) const {
    out.clear();
    for (size_t i = 0; i < fields_.size(); ++i) Append(fields_[i], value_of(i), out);
    out += tail_;
  }

 private:
  static void Append(const Field& field, absl::string_view value, std::string& out);

  std::vector<Field> fields_;
  std::string tail_;
};

}  // namespace frameproof
