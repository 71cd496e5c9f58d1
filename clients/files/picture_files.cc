#include "clients/files/picture_files.h"

#include <fstream>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "renderer/formats/png/png_chunks.h"

namespace frameproof {
namespace {

constexpr absl::string_view kOtherExtensions =
    ".ase.aseprite.avif.bmp.chr.cur.dds.dib.exr.ff.gif.hdr.heic.heif.icns.ico.iff.j2k.jfif.jp2.jpe"
    ".jpeg.jpg.jxl.ktx.ktx2.lbm.pam.pbm.pcx.pdi.pdt.pfm.pgm.pnm.ppm.psd.qoi.ras.raw.rgb.rgb565.rgba"
    ".rows.sgi.strip.svg.svgz.tga.tif.tiff.wbmp.webp.xbm.xcf.xpm.xwd.";

bool StartsAsOtherPicture(absl::string_view start) {
  const auto has = [&](size_t at, absl::string_view mark) {
    return start.size() >= at && absl::StartsWith(start.substr(at), mark);
  };
  const bool netpbm = start.size() > 2 && start[0] == 'P' && start[1] >= '1' && start[1] <= '7' &&
                      (start[2] == '\n' || (start[2] == ' ' && absl::ascii_isdigit(start[3])));
  return netpbm || has(0, "GIF87a") || has(0, "GIF89a") || has(0, "\xFF\xD8\xFF") ||
         has(0, "qoif") || has(0, {"II*\0", 4}) || has(0, {"MM\0*", 4}) ||
         (has(0, "RIFF") && has(8, "WEBP")) || (has(0, "BM") && has(15, {"\0\0\0", 3}));
}

absl::StatusOr<std::optional<PictureKind>> KindOf(const fs::path& path) {
  const std::string extension = absl::AsciiStrToLower(path.extension().native());
  if (HasFrameExtension(path)) return PictureKind::kFrame;
  std::string start(18, ' ');
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return SystemError(path);
    file.read(start.data(), std::ssize(start));
  }
  if (absl::StartsWith(start, kPngSignature)) return PictureKind::kFrame;
  if (StartsAsOtherPicture(start) ||
      (extension.size() > 1 && absl::StrContains(kOtherExtensions, extension + "."))) {
    return PictureKind::kOther;
  }
  return std::nullopt;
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
  return std::ranges::any_of(std::array{".png", ".apng", ".bin"}, [&](const char* extension) {
    return HasExtension(path.native(), extension);
  });
}

absl::Status CannotCompare(const std::string& path) {
  return Invalid(
      path, ": only PNGs and raw Playdate frames can be compared; convert it, or move it away");
}

}  // namespace frameproof
