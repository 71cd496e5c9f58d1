#include "renderer/formats/fonts/font_file.h"

#include "absl/strings/match.h"
#include "renderer/base/status.h"
#include "renderer/formats/fonts/ascii_art.h"
#include "renderer/formats/fonts/psf.h"
#include "renderer/formats/png_chunks.h"
#include "renderer/formats/png_reader.h"

namespace frameproof {
namespace {

absl::StatusOr<Font> ReadAtlasFile(absl::string_view file, const AtlasOptions& options) {
  Image image;
  RETURN_IF_ERROR(ReadPng(file, Fidelity::kNearest, image));
  if (options.cell == Size{}) return Invalid("a grid atlas needs the size of its cells");
  return ReadAtlas(image, options);
}

absl::StatusOr<Font> ReadAnyFont(const std::string& name, absl::string_view file,
                                 const FontOptions& options) {
  if (absl::StartsWith(file, kPngSignature)) return At(name, ReadAtlasFile(file, options.atlas));
  if (IsPsf(file)) return At(name, ReadPsf(file));
  return ReadAsciiArt(name, file);
}

}  // namespace

absl::StatusOr<Font> LoadFont(const std::string& name, const FontOptions& options,
                              const FileReader& read) {
  ASSIGN_OR_RETURN(const Bytes file, read(name));
  ASSIGN_OR_RETURN(Font font, ReadAnyFont(name, *file, options));
  if (options.proportional) font.MakeProportional();
  return font;
}

}  // namespace frameproof
