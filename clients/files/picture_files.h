#pragma once

#include <map>
#include <string>

#include "clients/files/local_files.h"

namespace frameproof {

enum class PictureKind : uint8_t {
  // In a format that ReadFrame takes.
  kFrame,
  // In a format that we don't read.
  kOther,
};

// Every picture below a folder, hidden ones too, by its path within it. One is known by its
// extension, or by how it starts.
absl::StatusOr<std::map<std::string, PictureKind>> ListPictures(const fs::path& folder,
                                                                const LeftOut& left_out = nullptr);

bool HasFrameExtension(const fs::path& path);
// False for the name of a format that we don't write.
bool CanBeGolden(const fs::path& path);

// The error for a picture of kind kOther.
absl::Status CannotCompare(const std::string& path);

}  // namespace frameproof
