#pragma once

#include <string>

#include "renderer/base/status.h"

namespace frameproof {

// A frame's file, as the PNG that viewers are given: a plain one, with no gamma or profile for a
// browser to act on.
struct Picture {
  static absl::StatusOr<Picture> Of(absl::string_view file);

  std::string digest;
  std::string png;
};

}  // namespace frameproof
