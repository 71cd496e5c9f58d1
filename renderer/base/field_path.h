#pragma once

#include <optional>
#include <string>

#include "renderer/base/status.h"

// Errors that say which field of a message is at fault. Such an error carries the field's path, as
// in "layers[1].ops[0].text", and its message reads "path: reason". The path grows as the error
// returns through the readers of the enclosing messages, and clients turn it into a file and line.
namespace frameproof {

// "list[index]", a step of a path.
std::string Item(absl::string_view list, int64_t index);

// Empty if the error is not about a field.
std::string FieldOf(const absl::Status& error);
// The error without its path.
absl::Status ReasonOf(const absl::Status& error);

// Blames `field` for any error, such as that of a file which the field names.
absl::Status AtField(absl::string_view field, const absl::Status& status);

// For the error of a message that is the value of `field`: puts `field` at the start of its path.
absl::Status In(absl::string_view field, const absl::Status& status);

// The reverse of In. It is unset if the error is not about `field` or something inside it.
std::optional<absl::Status> OutOf(absl::string_view field, const absl::Status& error);

// An InvalidArgument error about `field`, whose reason is the parts, joined.
template <typename... Parts>
absl::Status InvalidField(absl::string_view field, const Parts&... parts) {
  return AtField(field, Invalid(parts...));
}

template <typename T>
absl::StatusOr<T> AtField(absl::string_view field, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return AtField(field, result.status());
}

template <typename T>
absl::StatusOr<T> In(absl::string_view field, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return In(field, result.status());
}

}  // namespace frameproof
