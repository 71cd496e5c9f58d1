#pragma once

#include <map>
#include <string>

#include "clients/files/local_files.h"

namespace frameproof {

// The place of each PNG that a text-format or JSON file below `folder` names in quotes, with such a
// file. Nothing is parsed, so this also covers suites under any name, and files with a typo.
std::map<fs::path, std::string> PicturesNamedBelow(const fs::path& folder);

}  // namespace frameproof
