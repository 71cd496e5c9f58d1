#pragma once

#include <functional>
#include <string>

#include "clients/cpp/uploads.h"
#include "clients/files/local_files.h"
#include "server/reports/report.h"

namespace frameproof {

enum class Passes : uint8_t { kAll, kInFailedCases };

// Gives the file of an image, by the path that a report has for it.
using FindImage = std::function<absl::StatusOr<std::string>(const std::string& image)>;

// Turns a report's images from paths into digests, and drops frames' diff images.
// The frames that passed, as far as `passes` says, get their goldens' digests. Returns where each
// digest's file is. An image that can't be read is left out.
Uploads NameImagesByDigest(const FindImage& find, Passes passes, pb::Report& report);

}  // namespace frameproof
