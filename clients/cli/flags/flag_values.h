#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/view.pb.h"
#include "renderer/scene/proto_geometry.h"

// Reads the values of flags. Errors name the flag and the form that it takes.
namespace frameproof {

// X,Y
absl::Status ParseFlag(absl::string_view flag, absl::string_view value, pb::Point* out);
// X,Y, which may be decimals.
absl::Status ParseCamera(absl::string_view flag, absl::string_view value, pb::Point* out);
// WxH
absl::Status ParseFlag(absl::string_view flag, absl::string_view value, pb::Size* out);
// X,Y,W,H
absl::Status ParseFlag(absl::string_view flag, absl::string_view value, pb::Rect* out);
// X,Y:STRING
absl::Status ParseFlag(absl::string_view flag, absl::string_view value, pb::Text* out);

template <typename Message>
absl::Status ParseFlags(absl::string_view flag, const std::vector<std::string>& values,
                        google::protobuf::RepeatedPtrField<Message>* out) {
  for (const std::string& value : values) RETURN_IF_ERROR(ParseFlag(flag, value, out->Add()));
  return absl::OkStatus();
}

// Exactly as many numbers as `form` has parts between its separators.
absl::StatusOr<std::vector<int32_t>> ParseNumbers(absl::string_view flag, absl::string_view value,
                                                  absl::string_view form, char separator);

// A colour may be typed without its "#", which a shell takes for a comment.
std::string ColorFlag(const std::string& value);

}  // namespace frameproof
