#include "renderer/formats/picture_file.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "renderer/base/limits.h"
#include "renderer/formats/pictures/readers.h"
#include "renderer/formats/png/png_chunks.h"

namespace frameproof {
namespace {

using Text = absl::string_view;

bool HasAt(Text file, size_t at, Text mark) {
  return file.size() >= at && absl::StartsWith(file.substr(at), mark);
}

bool IsNetpbm(Text file) {
  return file.size() > 3 && file[0] == 'P' && file[1] >= '1' && file[1] <= '7' &&
         (file[2] == '\n' || file[2] == '\r' ||
          (absl::ascii_isblank(file[2]) && (absl::ascii_isdigit(file[3]) || file[3] == '#')));
}

constexpr PictureFormat kFormats[] = {
    {"a PNG", ".png.apng.",
     [](Text file) {
       // A pointer's start is enough, and the reader says what to do about it.
       return HasAt(file, 0, kPngSignature) ||
              HasAt(file, 0, kGitLfsPointerStart.substr(0, kSignatureBytes));
     },
     [](Text file, Fidelity fidelity, Image& out) { return ReadPng(file, fidelity, out); }},
    // A binary BMFont starts alike.
    {"a BMP", ".bmp.dib.",
     [](Text file) {
       return HasAt(file, 0, "BM") && !HasAt(file, 0, {"BMF\3\1", 5}) &&
              HasAt(file, 15, {"\0\0\0", 3});
     },
     ReadBmp},
    {"a Netpbm picture", ".pbm.pgm.ppm.pnm.pam.", IsNetpbm, ReadNetpbm},
    {"a QOI", ".qoi.", [](Text file) { return HasAt(file, 0, "qoif"); }, ReadQoi},
    {"a TGA", ".tga.", nullptr, ReadTga},
    {"a GIF", ".gif.",
     [](Text file) { return HasAt(file, 0, "GIF87a") || HasAt(file, 0, "GIF89a"); }},
    {"a JPEG", ".jpg.jpeg.jpe.jfif.", [](Text file) { return HasAt(file, 0, "\xFF\xD8\xFF"); }},
    {"a TIFF", ".tif.tiff.",
     [](Text file) { return HasAt(file, 0, {"II*\0", 4}) || HasAt(file, 0, {"MM\0*", 4}); }},
    {"a WebP", ".webp.",
     [](Text file) { return HasAt(file, 0, "RIFF") && HasAt(file, 8, "WEBP"); }},
    {"a DDS texture", ".dds.", [](Text file) { return HasAt(file, 0, "DDS |"); }},
    {"Aseprite's own file", ".ase.aseprite."},
    {"a compiled Playdate image", ".pdi.pdt."},
    {"an XBM", ".xbm."},
    {"a picture in another format",
     ".avif.chr.cur.exr.ff.hdr.heic.heif.icns.ico.iff.j2k.jp2.jxl.ktx.ktx2.lbm.pcx.pfm.psd.ras.raw"
     ".rgb.rgb565.rgba.rows.sgi.strip.svg.svgz.wbmp.xcf.xpm.xwd."},
};

}  // namespace

const PictureFormat* FormatWithSignature(Text file) {
  for (const PictureFormat& format : kFormats) {
    if (format.has_signature != nullptr && format.has_signature(file)) return &format;
  }
  return nullptr;
}

const PictureFormat* FormatWithExtension(Text name) {
  const size_t dot = name.rfind('.');
  if (dot == Text::npos) return nullptr;
  const std::string extension = absl::AsciiStrToLower(name.substr(dot)) + ".";
  for (const PictureFormat& format : kFormats) {
    if (absl::StrContains(format.extensions, extension)) return &format;
  }
  return nullptr;
}

absl::Status ReadPicture(Text name, Text file, Fidelity fidelity, Image& out) {
  if (file.empty()) return Invalid("the file is empty");
  const PictureFormat* format = FormatWithSignature(file);
  if (format == nullptr) {
    format = FormatWithExtension(name);
    if (format == nullptr) return Invalid("this is not a PNG, BMP, Netpbm, QOI or TGA picture");
    if (format->has_signature != nullptr) return Invalid("this is not ", format->name, " file");
  }
  if (format->read != nullptr) return format->read(file, fidelity, out);
  return Invalid("this is ", format->name, ", which is not read; save it as a PNG");
}

absl::StatusOr<Surface<Color>> LoadPicture(const std::string& name, const FileReader& read) {
  ASSIGN_OR_RETURN(const Bytes file, read(name));
  Image image;
  RETURN_IF_ERROR(At(name, HasAt(*file, 0, kPngSignature)
                               ? ReadPng(*file, Fidelity::kNearest, image, limits::kAssetSide)
                               : ReadPicture(name, *file, Fidelity::kNearest, image)));
  if (image.format() != Image::Format::kColor) return ColorsOf(image);
  return std::move(image.MakeColor(image.size()));
}

absl::StatusOr<std::string> FirstPresent(std::span<const std::string> names,
                                         const FileReader& read) {
  absl::Status first;
  for (const std::string& name : names) {
    const absl::Status status = read(name).status();
    if (status.ok()) return name;
    first.Update(status);
  }
  return first;
}

std::vector<std::string> PlacesOfPicture(const std::string& referrer, const std::string& path,
                                         bool only) {
  std::vector<std::string> places;
  if (!path.empty()) {
    places = {ResolveName(referrer, path),
              ResolveName(referrer, path.substr(path.find_last_of("/\\") + 1))};
  }
  if (only || path.empty())
    places.push_back(std::filesystem::path(referrer).replace_extension(".png"));
  return places;
}

absl::StatusOr<Surface<Color>> Stacked(std::vector<Surface<Color>> pictures,
                                       std::vector<Coord>& tops) {
  Size size;
  tops.clear();
  for (const Surface<Color>& picture : pictures) {
    tops.push_back(size.height);
    size = {std::max(size.width, picture.width()), size.height + picture.height()};
  }
  if (pictures.size() == 1) return std::move(pictures[0]);
  RETURN_IF_ERROR(CheckRange("the pixels of all pages", size.area(), 0, limits::kScenePixels));
  Surface<Color> stack(size);
  std::fill_n(stack.Row(0), size.area(), kClear);
  for (size_t i = 0; i < pictures.size(); ++i) {
    for (Coord y = 0; y < pictures[i].height(); ++y)
      std::copy_n(pictures[i].Row(y), pictures[i].width(), stack.Row(tops[i] + y));
  }
  return stack;
}

}  // namespace frameproof
