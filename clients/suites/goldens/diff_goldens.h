#pragma once

#include <string>
#include <vector>

#include "clients/files/local_files.h"
#include "frameproof/v1/suite.pb.h"
#include "renderer/scene/proto_geometry.h"

// The goldens of `diff GOLDEN ACTUAL`, which has no suite. Its report may come from elsewhere, so
// none of its paths is taken on trust.
namespace frameproof {

// The report's GOLDEN. Unless the user has `named` it, it must lie in `checkout`, and hold the very
// files that the report lists.
absl::StatusOr<fs::path> GoldenFolderOfDiff(const pb::Report& report,
                                            const std::vector<std::string>& named,
                                            const fs::path& checkout);

// Refuses a frame whose name, or a link on its way, leads out of `folder`.
absl::Status CheckGoldenOfDiff(const fs::path& folder, const pb::FrameReport& frame);

}  // namespace frameproof
