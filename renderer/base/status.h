#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace frameproof {

// An InvalidArgument error whose message is the parts, joined.
template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// Puts "where: " before an error's message. For a field of a message, see field_path.h.
inline absl::Status At(absl::string_view where, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(where, ": ", status.message())};
}

template <typename T>
absl::StatusOr<T> At(absl::string_view where, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return At(where, result.status());
}

}  // namespace frameproof

#define RETURN_IF_ERROR(expression)                                      \
  do {                                                                   \
    if (absl::Status error_ = (expression); !error_.ok()) return error_; \
  } while (false)

#define FRAMEPROOF_PASTE_(a, b) a##b
#define FRAMEPROOF_PASTE(a, b) FRAMEPROOF_PASTE_(a, b)
// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define FRAMEPROOF_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                                   \
  if (!result.ok()) return std::move(result).status();          \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define ASSIGN_OR_RETURN(target, ...) \
  FRAMEPROOF_ASSIGN_OR_RETURN(FRAMEPROOF_PASTE(result_, __LINE__), target, (__VA_ARGS__))
