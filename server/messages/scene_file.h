#pragma once

#include <functional>
#include <optional>
#include <string>

#include "frameproof/v1/scene.pb.h"
#include "renderer/scene/proto_geometry.h"
#include "server/messages/message_file.h"

namespace frameproof {

using PathVisitor = std::function<void(std::string& path)>;

// Visits those that are set.
void VisitPaths(std::initializer_list<std::string*> paths, const PathVisitor& visit);

// Visits each field that holds a file's path.
void ForEachPath(pb::Scene& scene, const PathVisitor& visit);

// Reads a scene file, and resolves the paths in it against its own. A Tiled map gives a scene that
// shows it, and no MessageFile. `limit` is on the bytes of any other.
absl::StatusOr<std::optional<MessageFile>> ReadScene(const std::string& path,
                                                     const FileReader& read, pb::Scene& out,
                                                     int64_t limit = limits::kFileBytes);

}  // namespace frameproof
