#pragma once

#include <optional>
#include <string>

#include "clients/files/local_files.h"
#include "frameproof/v1/history.pb.h"
#include "renderer/scene/proto_geometry.h"

// A report's paths are from the working directory. Those of a published run are from the top of
// the repository, so that they are the same wherever `check` ran.
namespace frameproof {

// The checkout that holds the working directory; or else the one that holds `suite`.
std::optional<fs::path> CheckoutOfRun(const fs::path& suite);
std::optional<fs::path> CheckoutOfRun(const pb::Report& report);

// `path`, which is from the working directory, as seen from `top`; and the reverse, for any folder.
fs::path FromTop(const fs::path& top, const fs::path& path);
fs::path FromFolder(const fs::path& folder, const fs::path& path);

void NamePathsFromTop(const fs::path& top, pb::Report& report);

// Makes a stored run's paths lead from the working directory to the files.
absl::Status NamePathsFromHere(const pb::Run& run, pb::Report& report);

}  // namespace frameproof
