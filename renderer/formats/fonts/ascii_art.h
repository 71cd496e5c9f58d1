#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/text/font.h"

// Fonts drawn in text: "#" is ink and "." is not. All glyphs share one size. Errors start with
// "file:line:column: ".
namespace frameproof {

// One file of blocks, with blank lines between them. A block is a line of labels, then the rows of
// that many glyphs side by side. A label is a character, U+XXXX or "space". Lines that start with
// "// " are comments.
absl::StatusOr<Font> ReadAsciiArt(absl::string_view name, absl::string_view file);

// One glyph's rows, in a file named by its decimal code point: "65" or "65.txt".
struct GlyphFile {
  std::string path;
  std::string content;
};
absl::StatusOr<Font> ReadAsciiArtFolder(std::span<const GlyphFile> files);

}  // namespace frameproof
