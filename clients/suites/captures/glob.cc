#include "clients/suites/captures/glob.h"

#include <fnmatch.h>

#include <algorithm>

namespace frameproof {

Glob::Glob(const fs::path& pattern) {
  for (const fs::path& part : pattern.lexically_normal()) {
    if (parts_.empty() && part.native().find_first_of("*?[") == std::string::npos) {
      root_ /= part;
    } else if (!part.empty()) {
      parts_.push_back(part);
    }
  }
}

bool Glob::MayMatchBelow(const fs::path& folder) const {
  return std::ranges::count(Reached(folder), true) > 0;
}

std::vector<bool> Glob::Reached(const fs::path& path) const {
  const auto reach = [&](std::vector<bool>& reached, size_t count) {
    reached[count] = true;
    // ** may stand for no folder at all.
    while (count < parts_.size() && parts_[count] == "**") reached[++count] = true;
  };
  std::vector<bool> reached(parts_.size() + 1);
  reach(reached, 0);
  for (const fs::path& name : path) {
    if (reached.back()) break;
    std::vector<bool> next(reached.size());
    for (size_t i = 0; i < parts_.size(); ++i) {
      if (reached[i] && fnmatch(parts_[i].c_str(), name.c_str(), 0) == 0)
        reach(next, parts_[i] == "**" ? i : i + 1);
    }
    reached = std::move(next);
  }
  return reached;
}

}  // namespace frameproof
