#pragma once

#include <string>

#include "absl/strings/str_cat.h"

namespace frameproof {

inline constexpr char kRenderService[] = "frameproof.v1.FrameproofService";
inline constexpr char kHistoryService[] = "frameproof.v1.HistoryService";

// The trailing metadata in which a failed gRPC call gives the path of the field at fault, if there
// is one. The error's message then starts with that path and ": ". See renderer/base/field_path.h.
inline constexpr char kFieldMetadata[] = "frameproof-field";

// As gRPC and HTTP both name it.
inline std::string MethodPath(absl::string_view service, absl::string_view method) {
  return absl::StrCat("/", service, "/", method);
}

}  // namespace frameproof
