#pragma once

#include <string>

#include "clients/cpp/uploads.h"
#include "clients/files/local_files.h"
#include "server/reports/report.h"

namespace frameproof {

enum class Passes : uint8_t { kAll, kInFailedCases };

// Turns a report's images from paths within `folder` into digests, and drops frames' diff images.
// The frames that passed, as far as `passes` says, get their goldens' digests. Returns where each
// digest's file is. An image that can't be read is left out.
Uploads NameImagesByDigest(const fs::path& folder, Passes passes, pb::Report& report);

}  // namespace frameproof
