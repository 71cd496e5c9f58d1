#include "clients/cli/flags/flag_values.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "renderer/pixels/color.h"
#include "server/checks/camera.h"

namespace frameproof {

absl::StatusOr<std::vector<int32_t>> ParseNumbers(absl::string_view flag, absl::string_view value,
                                                  absl::string_view form, char separator) {
  std::vector<int32_t> numbers;
  bool valid = std::ranges::count(value, separator) == std::ranges::count(form, separator);
  for (const absl::string_view part : absl::StrSplit(value, separator)) {
    valid &= absl::SimpleAtoi(part, &numbers.emplace_back());
  }
  if (valid) return numbers;
  return Invalid(flag, ": expected ", form, " in whole numbers within the limit of +-2^30, not \"",
                 value, "\"");
}

absl::Status ParseFlag(absl::string_view flag, absl::string_view value, pb::Point* out) {
  ASSIGN_OR_RETURN(const auto numbers, ParseNumbers(flag, value, "X,Y", ','));
  Write(Point{numbers[0], numbers[1]}, out);
  return absl::OkStatus();
}

absl::Status ParseCamera(absl::string_view flag, absl::string_view value, pb::Point* out) {
  if (!absl::StrContains(value, '.')) return ParseFlag(flag, value, out);
  const std::vector<absl::string_view> parts = absl::StrSplit(value, ',');
  double x = 0;
  double y = 0;
  const bool are_numbers =
      parts.size() == 2 && absl::SimpleAtod(parts[0], &x) && absl::SimpleAtod(parts[1], &y);
  const std::optional<Camera> camera = are_numbers ? Camera::Near(x, y) : std::nullopt;
  if (!camera)
    return Invalid(flag, ": expected X,Y within the limit of +-2^30, not \"", value, "\"");
  Write(*camera, out);
  return absl::OkStatus();
}

absl::Status ParseFlag(absl::string_view flag, absl::string_view value, pb::Size* out) {
  ASSIGN_OR_RETURN(const auto numbers,
                   ParseNumbers(flag, absl::AsciiStrToLower(value), "WxH", 'x'));
  Write(Size{numbers[0], numbers[1]}, out);
  return absl::OkStatus();
}

absl::Status ParseFlag(absl::string_view flag, absl::string_view value, pb::Rect* out) {
  ASSIGN_OR_RETURN(const auto numbers, ParseNumbers(flag, value, "X,Y,W,H", ','));
  Write(Rect{numbers[0], numbers[1], numbers[2], numbers[3]}, out);
  return absl::OkStatus();
}

absl::Status ParseFlag(absl::string_view flag, absl::string_view value, pb::Text* out) {
  const size_t colon = value.find(':');
  if (colon == absl::string_view::npos)
    return Invalid(flag, ": expected X,Y:STRING, not \"", value, "\"");
  ASSIGN_OR_RETURN(const auto numbers, ParseNumbers(flag, value.substr(0, colon), "X,Y", ','));
  out->set_x(numbers[0]);
  out->set_y(numbers[1]);
  out->set_text(std::string(value.substr(colon + 1)));
  return absl::OkStatus();
}

std::string ColorFlag(const std::string& value) {
  return ParseHexColor(value) ? "#" + value : value;
}

}  // namespace frameproof
