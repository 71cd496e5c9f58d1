#include "clients/cpp/job_paths.h"

#include "clients/files/local_files.h"
#include "renderer/scene/assets.h"
#include "server/checks/claims/claim.h"

namespace frameproof {

void ForEachPath(pb::Capture& capture, const PathVisitor& visit) {
  for (pb::CapturedFrame& frame : *capture.mutable_frames()) {
    VisitPaths({frame.mutable_file()}, visit);
    for (pb::CapturedLayer& layer : *frame.mutable_layers()) {
      VisitPaths({layer.mutable_image(), layer.mutable_over_black(), layer.mutable_over_white(),
                  layer.mutable_without()},
                 visit);
    }
  }
}

void ForEachPath(pb::Claim& claim, const PathVisitor& visit) {
  for (std::string* path : FileFieldsOf(claim)) VisitPaths({path}, visit);
}

absl::Status ListAssets(const pb::Scene& scene, std::set<std::string>& names) {
  if (scene.sheets().empty() && scene.fonts().empty() && scene.maps().empty())
    return absl::OkStatus();
  return Assets::Load(
             scene,
             [&](const std::string& name) { return ReadOrFindAsset(*names.insert(name).first); })
      .status();
}

absl::StatusOr<Bytes> ReadOrFindAsset(const std::string& name) {
  if (!name.ends_with("-table-*.png") && !name.ends_with("*.atlas")) return ReadFile(name);
  const absl::StatusOr<std::string> match = FindOnlyMatch(name);
  if (!match.ok()) return Invalid(match.status().message(), ", so name the font's image");
  return std::make_shared<const std::string>(*match);
}

absl::StatusOr<std::optional<MessageFile>> ReadSceneFile(const std::string& path, pb::Scene& out) {
  return ReadScene(path, [](const std::string& name) { return ReadFile(name); }, out);
}

}  // namespace frameproof
