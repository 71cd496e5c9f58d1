#pragma once

#include <map>
#include <string>

#include "absl/status/status.h"
#include "frameproof/v1/scene.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// For each variable that a scene's texts show, the field of the first, such as
// "layers[1].ops[0].text.text".
std::map<std::string, std::string> ShownVariables(const pb::Scene& scene);

// A job blames its view for a variable that has no value, but it is mostly a slip in the scene. So
// this moves such an error to the text that shows it, within "scene". Any other stays as it is.
absl::Status BlameTextForUnsetVariable(const pb::Scene& scene, const absl::Status& error);

}  // namespace frameproof
