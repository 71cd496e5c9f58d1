#pragma once

#include <string>

#include "clients/files/local_files.h"

// "suite.txtpb" keeps its goldens in "approved/", and "hud.suite.txtpb" in "hud.approved/", with a
// folder for each case.
namespace frameproof {

// A file name that stands for `name` on any system. Different names give different results.
std::string EscapeName(absl::string_view name);

bool IsGoldenFolderName(const std::string& name);
fs::path GoldenFolder(const fs::path& suite);
fs::path CaseFolder(const fs::path& suite, absl::string_view case_name);
std::string GoldenName(absl::string_view frame);
fs::path GoldenPath(const fs::path& suite, absl::string_view case_name, absl::string_view frame);

}  // namespace frameproof
