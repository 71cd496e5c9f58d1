#pragma once

#include <functional>
#include <set>
#include <string>

#include "frameproof/v1/requests.pb.h"
#include "server/messages/scene_file.h"

// Visits each field that holds a file's path.
namespace frameproof {

void ForEachPath(pb::Capture& capture, const PathVisitor& visit);
void ForEachPath(pb::Claim& claim, const PathVisitor& visit);

// Adds the files that a scene reads, even if it fails to load. Files name other files, and only
// loading them tells which.
absl::Status ListAssets(const pb::Scene& scene, std::set<std::string>& names);

// The FileReader for a scene's assets. Besides files, the engine asks it to find a Playdate font's
// table image; renderer/formats/fonts/find_file.h gives that form, which daemons expect too.
absl::StatusOr<Bytes> ReadOrFindAsset(const std::string& name);

// Reads a scene file or a Tiled map from the disk. See ReadScene.
absl::StatusOr<std::optional<MessageFile>> ReadSceneFile(const std::string& path, pb::Scene& out);

}  // namespace frameproof
