#pragma once

#include "absl/strings/str_cat.h"
#include "renderer/base/sha256.h"

// A comment that ends an HTML or XML report with its hash, so that an edit shows.
namespace frameproof {

inline constexpr char kSealStart[] = "<!--frameproof ";

inline std::string SealFor(absl::string_view text) {
  return absl::StrCat(kSealStart, Sha256(text), "-->\n");
}

// False if it has none.
inline bool IsSealBroken(absl::string_view file) {
  const size_t start = file.rfind(kSealStart);
  return start != absl::string_view::npos && file.substr(start) != SealFor(file.substr(0, start));
}

}  // namespace frameproof
