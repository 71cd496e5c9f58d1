#include "renderer/base/field_path.h"

#include "absl/strings/cord.h"
#include "absl/strings/strip.h"

namespace frameproof {
namespace {

constexpr absl::string_view kPayload = "frameproof/field";
constexpr absl::string_view kSeparator = ": ";

}  // namespace

std::string Item(absl::string_view list, int64_t index) {
  return absl::StrCat(list, "[", index, "]");
}

std::string FieldOf(const absl::Status& error) {
  return std::string(error.GetPayload(kPayload).value_or(absl::Cord()));
}

absl::Status ReasonOf(const absl::Status& error) {
  const size_t length = FieldOf(error).size();
  if (length == 0) return error;
  return {error.code(), error.message().substr(length + kSeparator.size())};
}

absl::Status AtField(absl::string_view field, const absl::Status& status) {
  if (status.ok()) return status;
  absl::Status error(status.code(), absl::StrCat(field, kSeparator, status.message()));
  error.SetPayload(kPayload, absl::Cord(field));
  return error;
}

absl::Status In(absl::string_view field, const absl::Status& status) {
  if (status.ok()) return status;
  const std::string inner = FieldOf(status);
  return AtField(absl::StrCat(field, inner.empty() ? "" : ".", inner), ReasonOf(status));
}

std::optional<absl::Status> OutOf(absl::string_view field, const absl::Status& error) {
  const std::string path = FieldOf(error);
  absl::string_view rest = path;
  if (rest == field) return ReasonOf(error);
  if (!absl::ConsumePrefix(&rest, field) || !absl::ConsumePrefix(&rest, ".")) return std::nullopt;
  return AtField(rest, ReasonOf(error));
}

}  // namespace frameproof
