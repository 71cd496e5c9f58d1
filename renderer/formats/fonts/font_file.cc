#include "renderer/formats/fonts/font_file.h"

#include "absl/strings/match.h"
#include "renderer/base/limits.h"
#include "renderer/formats/binary/compression.h"
#include "renderer/formats/fonts/ascii_art.h"
#include "renderer/formats/fonts/bdf.h"
#include "renderer/formats/fonts/bmfont.h"
#include "renderer/formats/fonts/freetype_font.h"
#include "renderer/formats/fonts/playdate.h"
#include "renderer/formats/fonts/psf.h"
#include "renderer/formats/fonts/unifont.h"
#include "renderer/formats/picture_file.h"
#include "renderer/formats/png/png_chunks.h"

namespace frameproof {
namespace {

absl::StatusOr<Font> ReadAtlasFile(absl::string_view name, absl::string_view file,
                                   const AtlasOptions& options) {
  Image image;
  RETURN_IF_ERROR(ReadPicture(name, file, Fidelity::kNearest, image));
  if (options.cell == Size{}) return Invalid("a grid atlas needs the size of its cells");
  return ReadAtlas(image, options);
}

// Says what the file is instead, if it is something that people mistake for a font we read.
absl::string_view WhyUnknown(absl::string_view file) {
  const absl::string_view magic = file.substr(0, 2);
  if (file.empty()) return "the file is empty";
  if (absl::StartsWith(file, "STARTCHAR")) return "this is part of a BDF font: it has no STARTFONT";
  if (magic == "\xFF\xFE" || magic == "\xFE\xFF") return "this is UTF-16 text; save it as UTF-8";
  if (absl::StartsWith(file, "Playdate FNT"))
    return "this is a compiled Playdate font; use its .fnt";
  if (absl::StartsWith(file, "wOF")) return "this is a web font (WOFF); use its TTF or OTF";
  if (magic == "MZ" || magic == absl::string_view("\0\2", 2) ||
      magic == absl::string_view("\0\3", 2)) {
    return "this looks like a Windows bitmap font, which is not read; convert it to BDF";
  }
  return "this is not a font of a known format: a grid atlas, ASCII art, PSF, Playdate .fnt, "
         "BMFont, Unifont .hex, BDF, PCF, TrueType or OpenType";
}

absl::StatusOr<Font> ReadFontOfOneSize(const std::string& name, absl::string_view file,
                                       const FontOptions& options, const FileReader& read) {
  if (FormatWithSignature(file) != nullptr || absl::EndsWithIgnoreCase(name, ".tga"))
    return At(name, ReadAtlasFile(name, file, options.atlas));
  if (IsPsf(file)) return At(name, ReadPsf(file));
  if (const auto spelling = BmSpellingOf(file))
    return ReadBmFont(name, file, *spelling, options.image, read);
  if (IsUnifont(file)) return ReadUnifont(name, file);
  // These two have no signature, so they come last.
  if (IsAsciiArt(file)) return ReadAsciiArt(name, file);
  if (IsPlaydateFont(file)) return ReadPlaydateFont(name, file, options.image, read);
  return Invalid(name, ": ", WhyUnknown(file));
}

absl::StatusOr<Font> ReadAnyFont(const std::string& name, absl::string_view file,
                                 const FontOptions& options, const FileReader& read) {
  if (absl::StartsWith(file, kGitLfsPointerStart))
    return Invalid(name, ": this is a Git LFS pointer, not a font; run `git lfs pull`");
  if (IsFreeTypeFont(file)) return At(name, ReadWithFreeType(file, options.size));
  if (IsBdf(file)) {
    ASSIGN_OR_RETURN(const std::string bdf, CheckedBdf(name, file));
    return At(name, ReadWithFreeType(bdf, options.size));
  }
  ASSIGN_OR_RETURN(Font font, ReadFontOfOneSize(name, file, options, read));
  if (options.size == 0 || options.size == font.line_height) return font;
  return Invalid(name, ": this bitmap font is ", font.line_height,
                 " pixels high and can't be scaled to ", options.size, "; leave the size out");
}

}  // namespace

absl::StatusOr<Font> LoadFont(const std::string& name, const FontOptions& options,
                              const FileReader& read) {
  ASSIGN_OR_RETURN(const Bytes bytes, read(name));
  absl::string_view file = *bytes;
  std::string inflated;
  if (absl::StartsWith(file, kGzipSignature)) {
    ASSIGN_OR_RETURN(inflated, At(name, Gunzip(file, limits::kFileBytes)));
    file = inflated;
  }
  ASSIGN_OR_RETURN(Font font, ReadAnyFont(name, file, options, read));
  if (font.glyphs().empty()) return Invalid(name, ": there are no glyphs");
  if (!options.image.empty() && font.format != kPlaydateFormat &&
      !absl::StartsWith(font.format, "BMFont")) {
    return Invalid(name, ": only a BMFont or a Playdate font takes an `image`, and this is ",
                   font.format);
  }
  if (options.proportional) font.MakeProportional();
  return font;
}

}  // namespace frameproof
