#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "clients/files/output_file.h"
#include "renderer/base/file_reader.h"
#include "renderer/base/limits.h"
#include "renderer/pixels/image.h"
#include "server/messages/message_file.h"

// The local disk. Errors start with the path.
namespace frameproof {

// Every file that the functions here have read, so that no output takes the place of one.
InputFiles& FilesRead();

absl::StatusOr<Bytes> ReadFile(const std::string& path, int64_t limit = limits::kFileBytes);

// The path of the one file that matches `pattern`, which has a "*" in its last part.
absl::StatusOr<std::string> FindOnlyMatch(const std::string& pattern);

absl::StatusOr<MessageFile> ReadMessage(const std::string& path, google::protobuf::Message& out,
                                        int64_t limit = limits::kFileBytes);

// A picture or a raw Playdate frame, exactly.
absl::Status ReadFrameAt(const std::string& path, Image& out);

// For the one file that the user named as the output. If it is a link, it stays one.
absl::StatusOr<std::unique_ptr<OutputFile>> OpenOutput(const fs::path& path);
absl::Status WriteOutput(const fs::path& path, absl::string_view bytes);

// Asked of each file and folder below a folder, by its path within it.
using LeftOut = std::function<bool(const fs::path& path, bool is_folder)>;

inline bool IsHidden(const fs::path& path, bool /*is_folder*/) {
  return path.filename().native().starts_with('.');
}

// The paths of the files below a folder, relative to it and in order, but for the files and folders
// that are `left_out`. A folder that doesn't exist has none.
absl::StatusOr<std::vector<std::string>> ListFiles(const fs::path& folder,
                                                   const LeftOut& left_out = IsHidden);

bool IsFolder(const fs::path& path);
// Whether anything is there, even a broken link.
bool Exists(const fs::path& path);
// Absolute, with every link followed.
fs::path RealPath(const fs::path& path);
// Normal, and relative to the working directory if it lies there.
std::string FromHere(const fs::path& path);
// Like RealPath, but for a link at its end: what removing `path` would remove.
fs::path PlaceOf(const fs::path& path);
// `path`, then what it links to, and so on.
std::vector<fs::path> LinkChain(const fs::path& path);
// Whether `path` is `place` or lies below it, once links are followed.
bool IsWithin(const fs::path& path, const fs::path& place);
// Whether writing to one path would change the other. Hard links that are read-only don't count,
// since build farms make them of equal files.
bool ChangeTogether(const fs::path& first, const fs::path& second);
bool HasExtension(absl::string_view path, absl::string_view extension);

// `path`, which the file `referrer` names, as seen from the working directory.
std::string Beside(const fs::path& referrer, const std::string& path);

}  // namespace frameproof
