#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace frameproof {

// Paths are relative to the working directory, so that reports hold on another machine.
struct FoundSuites {
  std::vector<std::string> paths;
  // Folders that hold goldens or suites which none of those would check, each with its error.
  std::map<std::string, std::string> unchecked;
};

// Whether it is named suite.txtpb or *.suite.txtpb, or the same with .json.
bool IsSuiteName(const std::filesystem::path& path);

// The given suite files, and those in and below the given folders; by default, this folder.
absl::StatusOr<FoundSuites> FindSuites(const std::vector<std::string>& paths);

// The suite files below a folder, as far as it can be read.
std::vector<std::string> SuitesBelow(const std::string& folder);
// The same, and then every file that reads as a suite, however it is named or hidden.
std::vector<std::string> AllSuitesBelow(const std::string& folder);

}  // namespace frameproof
