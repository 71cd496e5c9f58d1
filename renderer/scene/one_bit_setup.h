#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/scene.pb.h"
#include "renderer/onebit/pattern_map.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

std::vector<NamedColor> InkNames();

// How the scene's colours look in one bit. `palette` is the scene's own.
absl::StatusOr<std::unique_ptr<const Shades>> ReadShades(const pb::Scene& scene,
                                                         std::span<const NamedColor> palette,
                                                         std::vector<std::string>& warnings);

}  // namespace frameproof
