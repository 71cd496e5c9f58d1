#pragma once

#include <map>
#include <string>

#include "clients/files/local_files.h"

namespace frameproof {

// The place of each PNG that a scene, map, font or such file below `folder` names, with that file.
// Nothing is parsed, so this also covers files with a typo.
std::map<fs::path, std::string> PicturesNamedBelow(const fs::path& folder);

}  // namespace frameproof
