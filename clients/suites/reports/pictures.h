#pragma once

#include <functional>
#include <string>

#include "clients/cpp/uploads.h"
#include "clients/files/local_files.h"
#include "server/reports/report.h"

namespace frameproof {

// Gives the file of an image, by the path that a report has for it.
using FindImage = std::function<absl::StatusOr<std::string>(const std::string& image)>;

// Turns a report's images from paths into digests, and drops frames' diff images.
// The frames that passed get their goldens' digests. Returns where each digest's file is. An image
// that can't be read is left out.
Uploads NameImagesByDigest(const FindImage& find, pb::Report& report);

// `name` is the picture's digest if the report has that, and otherwise its path in the report.
// Returning false ends the visit.
using PictureVisitor = std::function<bool(const std::string& name, const fs::path& file)>;

// Visits the pictures that a reviewer wants, the most wanted first. It reads none.
void ForEachPictureToShow(const fs::path& folder, const pb::Report& report,
                          const PictureVisitor& visit);

}  // namespace frameproof
