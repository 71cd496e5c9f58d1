#pragma once

#include <string>

#include "clients/files/local_files.h"

// "suite.txtpb" keeps its goldens in "approved/", and "hud.suite.txtpb" in "hud.approved/", with a
// folder for each case. In that, the variant "mac" keeps its own in "@mac/".
namespace frameproof {

// A file name that stands for `name` on any system. Different names give different results.
std::string EscapeName(absl::string_view name);

bool IsGoldenFolderName(const std::string& name);
// Whether `folder` is where a suite beside it keeps its goldens.
bool HasSuite(const fs::path& folder);
fs::path GoldenFolder(const fs::path& suite);
fs::path CaseFolder(const fs::path& suite, absl::string_view case_name);
std::string GoldenName(absl::string_view frame);
fs::path GoldenPath(const fs::path& suite, absl::string_view case_name, absl::string_view frame,
                    absl::string_view variant = "");

// "" for no variant.
std::string VariantFolder(absl::string_view variant);
// Of a file within a case's folder; "" unless it is a variant's golden.
std::string VariantFolderOf(const std::string& file);
// `path` lies below `top`, which holds the cases' folders.
bool IsVariantGolden(const fs::path& path, const fs::path& top);
// The golden that a variant's takes the place of.
fs::path SharedGolden(const fs::path& variant_golden);

}  // namespace frameproof
