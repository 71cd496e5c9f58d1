#pragma once

#include <set>
#include <string>

#include "frameproof/v1/scene.pb.h"
#include "renderer/base/file_reader.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// The files that a scene's assets ask for in vain.
struct AbsentFiles {
  // `given` are the names that `read` has.
  static AbsentFiles Of(const pb::Scene& scene, const std::set<std::string>& given,
                        const FileReader& read);

  // A loader may try several names for one picture.
  std::set<std::string> tried;
  // For each asset that can't load without one, the first name that it tried for that file.
  std::set<std::string> missing;
};

}  // namespace frameproof
