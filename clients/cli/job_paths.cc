#include "clients/cli/job_paths.h"

#include "clients/cli/files.h"
#include "renderer/scene/assets.h"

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
  if (claim.has_palette()) VisitPaths({claim.mutable_palette()->mutable_file()}, visit);
  if (claim.has_text_fits()) VisitPaths({claim.mutable_text_fits()->mutable_table()}, visit);
}

absl::Status ListAssets(const pb::Scene& scene, std::set<std::string>& names) {
  if (scene.sheets().empty() && scene.fonts().empty() && scene.maps().empty())
    return absl::OkStatus();
  return Assets::Load(scene,
                      [&](const std::string& name) { return ReadAsset(*names.insert(name).first); })
      .status();
}

}  // namespace frameproof
