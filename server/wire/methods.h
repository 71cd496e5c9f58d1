#pragma once

#include <string>

#include "absl/strings/str_cat.h"

namespace frameproof {

inline constexpr char kRenderService[] = "frameproof.v1.FrameproofService";
inline constexpr char kHistoryService[] = "frameproof.v1.HistoryService";

// As gRPC and HTTP both name it.
inline std::string MethodPath(absl::string_view service, absl::string_view method) {
  return absl::StrCat("/", service, "/", method);
}

}  // namespace frameproof
