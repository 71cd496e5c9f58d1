#include "clients/cli/job_paths.h"

namespace frameproof {
namespace {

void Visit(std::initializer_list<std::string*> paths, const PathVisitor& visit) {
  for (std::string* path : paths) {
    if (!path->empty()) visit(*path);
  }
}

}  // namespace

void ForEachPath(pb::Scene& scene, const PathVisitor& visit) {
  for (pb::Sheet& sheet : *scene.mutable_sheets()) Visit({sheet.mutable_file()}, visit);
  for (pb::Font& font : *scene.mutable_fonts()) Visit({font.mutable_file()}, visit);
}

void ForEachPath(pb::Capture& capture, const PathVisitor& visit) {
  for (pb::CapturedFrame& frame : *capture.mutable_frames()) {
    Visit({frame.mutable_file()}, visit);
    for (pb::CapturedLayer& layer : *frame.mutable_layers()) {
      Visit({layer.mutable_image(), layer.mutable_over_black(), layer.mutable_over_white(),
             layer.mutable_without()},
            visit);
    }
  }
}

void ForEachPath(pb::Claim& claim, const PathVisitor& visit) {
  if (claim.has_palette()) Visit({claim.mutable_palette()->mutable_file()}, visit);
}

}  // namespace frameproof
