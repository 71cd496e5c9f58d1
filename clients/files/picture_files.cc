#include "clients/files/picture_files.h"

#include <fstream>
#include <optional>

#include "renderer/formats/picture_file.h"

namespace frameproof {
namespace {

absl::StatusOr<std::optional<PictureKind>> KindOf(const fs::path& path) {
  if (HasFrameExtension(path)) return PictureKind::kFrame;
  std::string start(kSignatureBytes, ' ');
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return SystemError(path);
    file.read(start.data(), std::ssize(start));
  }
  const PictureFormat* format = FormatWithExtension(path.filename().native());
  // Any kind of file may be in Git LFS.
  if (const PictureFormat* signed_as = FormatWithSignature(start);
      signed_as && !start.starts_with("version"))
    format = signed_as;
  if (format == nullptr) return std::nullopt;
  return format->read != nullptr ? PictureKind::kFrame : PictureKind::kOther;
}

// "._NAME" is where macOS keeps the attributes of NAME.
bool IsBookkeeping(const std::string& name) {
  return name == ".git" || name.starts_with("._") || name.starts_with(kUnfinished);
}

}  // namespace

absl::StatusOr<std::map<std::string, PictureKind>> ListPictures(const fs::path& folder,
                                                                const LeftOut& left_out) {
  const auto unwanted = [&](const fs::path& path, bool is_folder) {
    return IsBookkeeping(path.filename()) || (left_out && left_out(path, is_folder));
  };
  ASSIGN_OR_RETURN(const std::vector<std::string> files, ListFiles(folder, unwanted));
  std::map<std::string, PictureKind> pictures;
  for (const std::string& file : files) {
    ASSIGN_OR_RETURN(const std::optional<PictureKind> kind, KindOf(folder / file));
    if (kind) pictures.emplace_hint(pictures.end(), file, *kind);
  }
  return pictures;
}

bool HasFrameExtension(const fs::path& path) {
  const PictureFormat* format = FormatWithExtension(path.filename().native());
  return format != nullptr ? format->read != nullptr : HasExtension(path.native(), ".bin");
}

bool CanBeGolden(const fs::path& path) {
  const PictureFormat* format = FormatWithExtension(path.filename().native());
  return format == nullptr || format == FormatWithExtension(".png");
}

absl::Status CannotCompare(const std::string& path) {
  return Invalid(path,
                 ": only PNG, BMP, Netpbm, QOI, TGA and raw Playdate frames can be compared; "
                 "convert it, or move it away");
}

}  // namespace frameproof
