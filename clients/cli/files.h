#pragma once

#include <cerrno>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/base/file_reader.h"
#include "renderer/base/limits.h"
#include "renderer/pixels/image.h"
#include "server/messages/message_file.h"

// The local disk. Errors start with the path.
namespace frameproof {

namespace fs = std::filesystem;

inline absl::Status SystemError(const std::string& path, int error = errno) {
  return Invalid(path, ": ", std::generic_category().message(error));
}

absl::StatusOr<Bytes> ReadFile(const std::string& path, int64_t limit = limits::kFileBytes);
// The same, as a FileReader: for "NAME-table-*.png" it gives the path of the file that matches.
absl::StatusOr<Bytes> ReadAsset(const std::string& path);

absl::StatusOr<MessageFile> ReadMessage(const std::string& path, google::protobuf::Message& out,
                                        int64_t limit = limits::kFileBytes);

// A PNG or a raw Playdate frame, exactly.
absl::Status ReadFrameAt(const std::string& path, Image& out);

enum class Durability : uint8_t {
  // It can be made again.
  kScratch,
  // After any crash, the path holds the old bytes or the new ones. It has one writer at a time.
  kAtomic,
};

// Makes the folders on the way.
absl::Status WriteFile(const fs::path& path, absl::string_view bytes,
                       Durability durability = Durability::kScratch);

// The paths of the files below a folder, relative to it and in order. Hidden ones are left out. A
// folder that doesn't exist has none.
absl::StatusOr<std::vector<std::string>> ListFiles(const fs::path& folder);

bool IsFolder(const fs::path& path);
// Whether anything is there, even a broken link.
bool Exists(const fs::path& path);
// Whether `path` is `place` or lies below it, once links are followed.
bool IsWithin(const fs::path& path, const fs::path& place);
bool HasExtension(absl::string_view path, absl::string_view extension);

// `path`, which the file `referrer` names, as seen from the working directory.
std::string Beside(const fs::path& referrer, const std::string& path);

}  // namespace frameproof
